// Code generated via abigen V2 - DO NOT EDIT.
// This file is a generated binding and any manual changes will be lost.

package contracts

import (
	"bytes"
	"errors"
	"math/big"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
)

// Reference imports to suppress errors if they are not otherwise used.
var (
	_ = bytes.Equal
	_ = errors.New
	_ = big.NewInt
	_ = common.Big1
	_ = types.BloomLookup
	_ = abi.ConvertType
)

// BaseAccountCall is an auto generated low-level Go binding around an user-defined struct.
type BaseAccountCall struct {
	Target common.Address
	Value  *big.Int
	Data   []byte
}

// Entry is an auto generated low-level Go binding around an user-defined struct.
type Entry struct {
	Flags     *big.Int
	Allowance *big.Int
	Target    common.Address
	Value     *big.Int
	Deadline  *big.Int
}

// EntryPointMemoryUserOp is an auto generated low-level Go binding around an user-defined struct.
type EntryPointMemoryUserOp struct {
	Sender                        common.Address
	Nonce                         *big.Int
	VerificationGasLimit          *big.Int
	CallGasLimit                  *big.Int
	PaymasterVerificationGasLimit *big.Int
	PaymasterPostOpGasLimit       *big.Int
	PreVerificationGas            *big.Int
	Paymaster                     common.Address
	MaxFeePerGas                  *big.Int
	MaxPriorityFeePerGas          *big.Int
}

// EntryPointUserOpInfo is an auto generated low-level Go binding around an user-defined struct.
type EntryPointUserOpInfo struct {
	MUserOp       EntryPointMemoryUserOp
	UserOpHash    [32]byte
	Prefund       *big.Int
	ContextOffset *big.Int
	PreOpGas      *big.Int
}

// IEntryPointUserOpsPerAggregator is an auto generated low-level Go binding around an user-defined struct.
type IEntryPointUserOpsPerAggregator struct {
	UserOps    []PackedUserOperation
	Aggregator common.Address
	Signature  []byte
}

// IStakeManagerDepositInfo is an auto generated low-level Go binding around an user-defined struct.
type IStakeManagerDepositInfo struct {
	Deposit         *big.Int
	Staked          bool
	Stake           *big.Int
	UnstakeDelaySec uint32
	WithdrawTime    *big.Int
}

// PackSimulatorTerms is an auto generated low-level Go binding around an user-defined struct.
type PackSimulatorTerms struct {
	Ample          *big.Int
	FirstShare     *big.Int
	LaterShare     *big.Int
	HarmlessExcess *big.Int
	ReportSize     *big.Int
	Separately     bool
}

// PackSimulatorTrial is an auto generated low-level Go binding around an user-defined struct.
type PackSimulatorTrial struct {
	Outcome uint8
	GasUsed *big.Int
	Output  []byte
}

// PackedUserOperation is an auto generated low-level Go binding around an user-defined struct.
type PackedUserOperation struct {
	Sender             common.Address
	Nonce              *big.Int
	InitCode           []byte
	CallData           []byte
	AccountGasLimits   [32]byte
	PreVerificationGas *big.Int
	GasFees            [32]byte
	PaymasterAndData   []byte
	Signature          []byte
}

// EntryPointMetaData contains all meta data concerning the EntryPoint contract.
var EntryPointMetaData = bind.MetaData{
	ABI: "[{\"inputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"constructor\"},{\"inputs\":[{\"internalType\":\"bool\",\"name\":\"success\",\"type\":\"bool\"},{\"internalType\":\"bytes\",\"name\":\"ret\",\"type\":\"bytes\"}],\"name\":\"DelegateAndRevert\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"opIndex\",\"type\":\"uint256\"},{\"internalType\":\"string\",\"name\":\"reason\",\"type\":\"string\"}],\"name\":\"FailedOp\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"uint256\",\"name\":\"opIndex\",\"type\":\"uint256\"},{\"internalType\":\"string\",\"name\":\"reason\",\"type\":\"string\"},{\"internalType\":\"bytes\",\"name\":\"inner\",\"type\":\"bytes\"}],\"name\":\"FailedOpWithRevert\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"InvalidShortString\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"returnData\",\"type\":\"bytes\"}],\"name\":\"PostOpReverted\",\"type\":\"error\"},{\"inputs\":[],\"name\":\"ReentrancyGuardReentrantCall\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"sender\",\"type\":\"address\"}],\"name\":\"SenderAddressResult\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"aggregator\",\"type\":\"address\"}],\"name\":\"SignatureValidationFailed\",\"type\":\"error\"},{\"inputs\":[{\"internalType\":\"string\",\"name\":\"str\",\"type\":\"string\"}],\"name\":\"StringTooLong\",\"type\":\"error\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"bytes32\",\"name\":\"userOpHash\",\"type\":\"bytes32\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"sender\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"address\",\"name\":\"factory\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"address\",\"name\":\"paymaster\",\"type\":\"address\"}],\"name\":\"AccountDeployed\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[],\"name\":\"BeforeExecution\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"account\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"totalDeposit\",\"type\":\"uint256\"}],\"name\":\"Deposited\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[],\"name\":\"EIP712DomainChanged\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"bytes32\",\"name\":\"userOpHash\",\"type\":\"bytes32\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"sender\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"},{\"indexed\":false,\"internalType\":\"bytes\",\"name\":\"revertReason\",\"type\":\"bytes\"}],\"name\":\"PostOpRevertReason\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"aggregator\",\"type\":\"address\"}],\"name\":\"SignatureAggregatorChanged\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"account\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"totalStaked\",\"type\":\"uint256\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"unstakeDelaySec\",\"type\":\"uint256\"}],\"name\":\"StakeLocked\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"account\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"withdrawTime\",\"type\":\"uint256\"}],\"name\":\"StakeUnlocked\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"account\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"address\",\"name\":\"withdrawAddress\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"}],\"name\":\"StakeWithdrawn\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"bytes32\",\"name\":\"userOpHash\",\"type\":\"bytes32\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"sender\",\"type\":\"address\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"paymaster\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"},{\"indexed\":false,\"internalType\":\"bool\",\"name\":\"success\",\"type\":\"bool\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"actualGasCost\",\"type\":\"uint256\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"actualGasUsed\",\"type\":\"uint256\"}],\"name\":\"UserOperationEvent\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"bytes32\",\"name\":\"userOpHash\",\"type\":\"bytes32\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"sender\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"name\":\"UserOperationPrefundTooLow\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"bytes32\",\"name\":\"userOpHash\",\"type\":\"bytes32\"},{\"indexed\":true,\"internalType\":\"address\",\"name\":\"sender\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"},{\"indexed\":false,\"internalType\":\"bytes\",\"name\":\"revertReason\",\"type\":\"bytes\"}],\"name\":\"UserOperationRevertReason\",\"type\":\"event\"},{\"anonymous\":false,\"inputs\":[{\"indexed\":true,\"internalType\":\"address\",\"name\":\"account\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"address\",\"name\":\"withdrawAddress\",\"type\":\"address\"},{\"indexed\":false,\"internalType\":\"uint256\",\"name\":\"amount\",\"type\":\"uint256\"}],\"name\":\"Withdrawn\",\"type\":\"event\"},{\"inputs\":[{\"internalType\":\"uint32\",\"name\":\"unstakeDelaySec\",\"type\":\"uint32\"}],\"name\":\"addStake\",\"outputs\":[],\"stateMutability\":\"payable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"account\",\"type\":\"address\"}],\"name\":\"balanceOf\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"target\",\"type\":\"address\"},{\"internalType\":\"bytes\",\"name\":\"data\",\"type\":\"bytes\"}],\"name\":\"delegateAndRevert\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"account\",\"type\":\"address\"}],\"name\":\"depositTo\",\"outputs\":[],\"stateMutability\":\"payable\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"eip712Domain\",\"outputs\":[{\"internalType\":\"bytes1\",\"name\":\"fields\",\"type\":\"bytes1\"},{\"internalType\":\"string\",\"name\":\"name\",\"type\":\"string\"},{\"internalType\":\"string\",\"name\":\"version\",\"type\":\"string\"},{\"internalType\":\"uint256\",\"name\":\"chainId\",\"type\":\"uint256\"},{\"internalType\":\"address\",\"name\":\"verifyingContract\",\"type\":\"address\"},{\"internalType\":\"bytes32\",\"name\":\"salt\",\"type\":\"bytes32\"},{\"internalType\":\"uint256[]\",\"name\":\"extensions\",\"type\":\"uint256[]\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"account\",\"type\":\"address\"}],\"name\":\"getDepositInfo\",\"outputs\":[{\"components\":[{\"internalType\":\"uint256\",\"name\":\"deposit\",\"type\":\"uint256\"},{\"internalType\":\"bool\",\"name\":\"staked\",\"type\":\"bool\"},{\"internalType\":\"uint112\",\"name\":\"stake\",\"type\":\"uint112\"},{\"internalType\":\"uint32\",\"name\":\"unstakeDelaySec\",\"type\":\"uint32\"},{\"internalType\":\"uint48\",\"name\":\"withdrawTime\",\"type\":\"uint48\"}],\"internalType\":\"structIStakeManager.DepositInfo\",\"name\":\"info\",\"type\":\"tuple\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"getDomainSeparatorV4\",\"outputs\":[{\"internalType\":\"bytes32\",\"name\":\"\",\"type\":\"bytes32\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"sender\",\"type\":\"address\"},{\"internalType\":\"uint192\",\"name\":\"key\",\"type\":\"uint192\"}],\"name\":\"getNonce\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"getPackedUserOpTypeHash\",\"outputs\":[{\"internalType\":\"bytes32\",\"name\":\"\",\"type\":\"bytes32\"}],\"stateMutability\":\"pure\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"initCode\",\"type\":\"bytes\"}],\"name\":\"getSenderAddress\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"sender\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"},{\"internalType\":\"bytes\",\"name\":\"initCode\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"callData\",\"type\":\"bytes\"},{\"internalType\":\"bytes32\",\"name\":\"accountGasLimits\",\"type\":\"bytes32\"},{\"internalType\":\"uint256\",\"name\":\"preVerificationGas\",\"type\":\"uint256\"},{\"internalType\":\"bytes32\",\"name\":\"gasFees\",\"type\":\"bytes32\"},{\"internalType\":\"bytes\",\"name\":\"paymasterAndData\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"internalType\":\"structPackedUserOperation\",\"name\":\"userOp\",\"type\":\"tuple\"}],\"name\":\"getUserOpHash\",\"outputs\":[{\"internalType\":\"bytes32\",\"name\":\"\",\"type\":\"bytes32\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"sender\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"},{\"internalType\":\"bytes\",\"name\":\"initCode\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"callData\",\"type\":\"bytes\"},{\"internalType\":\"bytes32\",\"name\":\"accountGasLimits\",\"type\":\"bytes32\"},{\"internalType\":\"uint256\",\"name\":\"preVerificationGas\",\"type\":\"uint256\"},{\"internalType\":\"bytes32\",\"name\":\"gasFees\",\"type\":\"bytes32\"},{\"internalType\":\"bytes\",\"name\":\"paymasterAndData\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"internalType\":\"structPackedUserOperation[]\",\"name\":\"userOps\",\"type\":\"tuple[]\"},{\"internalType\":\"contractIAggregator\",\"name\":\"aggregator\",\"type\":\"address\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"internalType\":\"structIEntryPoint.UserOpsPerAggregator[]\",\"name\":\"opsPerAggregator\",\"type\":\"tuple[]\"},{\"internalType\":\"addresspayable\",\"name\":\"beneficiary\",\"type\":\"address\"}],\"name\":\"handleAggregatedOps\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"sender\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"},{\"internalType\":\"bytes\",\"name\":\"initCode\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"callData\",\"type\":\"bytes\"},{\"internalType\":\"bytes32\",\"name\":\"accountGasLimits\",\"type\":\"bytes32\"},{\"internalType\":\"uint256\",\"name\":\"preVerificationGas\",\"type\":\"uint256\"},{\"internalType\":\"bytes32\",\"name\":\"gasFees\",\"type\":\"bytes32\"},{\"internalType\":\"bytes\",\"name\":\"paymasterAndData\",\"type\":\"bytes\"},{\"internalType\":\"bytes\",\"name\":\"signature\",\"type\":\"bytes\"}],\"internalType\":\"structPackedUserOperation[]\",\"name\":\"ops\",\"type\":\"tuple[]\"},{\"internalType\":\"addresspayable\",\"name\":\"beneficiary\",\"type\":\"address\"}],\"name\":\"handleOps\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"uint192\",\"name\":\"key\",\"type\":\"uint192\"}],\"name\":\"incrementNonce\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"bytes\",\"name\":\"callData\",\"type\":\"bytes\"},{\"components\":[{\"components\":[{\"internalType\":\"address\",\"name\":\"sender\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"nonce\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"verificationGasLimit\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"callGasLimit\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"paymasterVerificationGasLimit\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"paymasterPostOpGasLimit\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"preVerificationGas\",\"type\":\"uint256\"},{\"internalType\":\"address\",\"name\":\"paymaster\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"maxFeePerGas\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"maxPriorityFeePerGas\",\"type\":\"uint256\"}],\"internalType\":\"structEntryPoint.MemoryUserOp\",\"name\":\"mUserOp\",\"type\":\"tuple\"},{\"internalType\":\"bytes32\",\"name\":\"userOpHash\",\"type\":\"bytes32\"},{\"internalType\":\"uint256\",\"name\":\"prefund\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"contextOffset\",\"type\":\"uint256\"},{\"internalType\":\"uint256\",\"name\":\"preOpGas\",\"type\":\"uint256\"}],\"internalType\":\"structEntryPoint.UserOpInfo\",\"name\":\"opInfo\",\"type\":\"tuple\"},{\"internalType\":\"bytes\",\"name\":\"context\",\"type\":\"bytes\"}],\"name\":\"innerHandleOp\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"actualGasCost\",\"type\":\"uint256\"}],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"address\",\"name\":\"\",\"type\":\"address\"},{\"internalType\":\"uint192\",\"name\":\"\",\"type\":\"uint192\"}],\"name\":\"nonceSequenceNumber\",\"outputs\":[{\"internalType\":\"uint256\",\"name\":\"\",\"type\":\"uint256\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"senderCreator\",\"outputs\":[{\"internalType\":\"contractISenderCreator\",\"name\":\"\",\"type\":\"address\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"bytes4\",\"name\":\"interfaceId\",\"type\":\"bytes4\"}],\"name\":\"supportsInterface\",\"outputs\":[{\"internalType\":\"bool\",\"name\":\"\",\"type\":\"bool\"}],\"stateMutability\":\"view\",\"type\":\"function\"},{\"inputs\":[],\"name\":\"unlockStake\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"addresspayable\",\"name\":\"withdrawAddress\",\"type\":\"address\"}],\"name\":\"withdrawStake\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"inputs\":[{\"internalType\":\"addresspayable\",\"name\":\"withdrawAddress\",\"type\":\"address\"},{\"internalType\":\"uint256\",\"name\":\"withdrawAmount\",\"type\":\"uint256\"}],\"name\":\"withdrawTo\",\"outputs\":[],\"stateMutability\":\"nonpayable\",\"type\":\"function\"},{\"stateMutability\":\"payable\",\"type\":\"receive\"}]",
	ID:  "EntryPoint",
	Bin: "0x6101806040523461019557604051610018604082610199565b600781526020810190664552433433333760c81b82526040519161003d604084610199565b600183526020830191603160f81b8352610056816101bc565b6101205261006384610357565b61014052519020918260e05251902080610100524660a0526040519060208201927f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f8452604083015260608201524660808201523060a082015260a081526100cc60c082610199565b5190206080523060c0526040516104f58082016001600160401b0381118382101761018157829161597a833903905ff0801561017657610160526040516154ea9081610490823960805181613511015260a051816135ce015260c051816134e2015260e051816135600152610100518161358601526101205181611884015261014051816118ad0152610160518181816116ce015281816120a801528181615061015261538c0152f35b6040513d5f823e3d90fd5b634e487b7160e01b5f52604160045260245ffd5b5f80fd5b601f909101601f19168101906001600160401b0382119082101761018157604052565b908151602081105f14610236575090601f8151116101f65760208151910151602082106101e7571790565b5f198260200360031b1b161790565b604460209160405192839163305a27a960e01b83528160048401528051918291826024860152018484015e5f828201840152601f01601f19168101030190fd5b6001600160401b03811161018157600254600181811c9116801561034d575b602082101461033957601f8111610306575b50602092601f82116001146102a557928192935f9261029a575b50508160011b915f199060031b1c19161760025560ff90565b015190505f80610281565b601f1982169360025f52805f20915f5b8681106102ee57508360019596106102d6575b505050811b0160025560ff90565b01515f1960f88460031b161c191690555f80806102c8565b919260206001819286850151815501940192016102b5565b60025f52601f60205f20910160051c810190601f830160051c015b81811061032e5750610267565b5f8155600101610321565b634e487b7160e01b5f52602260045260245ffd5b90607f1690610255565b908151602081105f14610382575090601f8151116101f65760208151910151602082106101e7571790565b6001600160401b03811161018157600354600181811c91168015610485575b602082101461033957601f8111610452575b50602092601f82116001146103f157928192935f926103e6575b50508160011b915f199060031b1c19161760035560ff90565b015190505f806103cd565b601f1982169360035f52805f20915f5b86811061043a5750836001959610610422575b505050811b0160035560ff90565b01515f1960f88460031b161c191690555f8080610414565b91926020600181928685015181550194019201610401565b60035f52601f60205f20910160051c810190601f830160051c015b81811061047a57506103b3565b5f815560010161046d565b90607f16906103a156fe6101606040526004361015610024575b3615610019575f80fd5b610022336131f4565b005b5f610140525f3560e01c806242dc53146125d957806301ffc9a7146124875780630396cb60146120cc57806309ccb8801461205b5780630bd28e3b14611fbf57806313c65a6e14611f84578063154e58dc14611f295780631b2e01b814611e93578063205c287814611cf257806322cdde4c14611c6e57806335567e1a14611bb45780635287ce1214611a9457806370a0823114611a29578063765e827f1461198b57806384b0196e1461184b578063850aaf62146117865780639b249f6914611622578063b760faf9146115e1578063bb9fe6bf146113f2578063c23a5cea1461114f5763dbed18e00361000f5734610ec95761012136612d56565b6101005260e052610130613824565b6101405190815b60e0518110610f2e575061014a8261303a565b61012052610140516080526101405160c0525b60e05160c0511061029b577fbb47ee3e183a558b1a2ff0874b079f3fc5478b7454eacf2bfc5af2ff5878f9726101405161014051a161014051608081905290815b60e05181106101e1576101b48361010051614a19565b610140517f9b779b17422d0df92223018b32b4d1fa46e071723d6817e2486d003becc55f005d6101405180f35b6102436101f18260e05185613267565b73ffffffffffffffffffffffffffffffffffffffff610212602083016132fb565b167f575ff3acadd5ab348fe1855e217e0f3678f8d767d7494c9f9fefbee2e17cca4d6101405161014051a2806132a7565b9061014051915b80831061025c5750505060010161019e565b909194600190610289610270888587613109565b61027f60805161012051613176565b519060805161437c565b0195816080510160805201919061024a565b6102aa60c05160e05183613267565b73ffffffffffffffffffffffffffffffffffffffff6102d860206102ce84806132a7565b60a05293016132fb565b61014051911691905b60a05181106103055750505060a05160805101608052600160c0510160c05261015d565b610316816080510161012051613176565b516103248260a05185613109565b61014051915a81519273ffffffffffffffffffffffffffffffffffffffff61034b826132fb565b168452602081810135908501526fffffffffffffffffffffffffffffffff6080808301358281166060880152811c604087015260a083013560c0808801919091528301359182166101008701521c6101208501526103ac60e082018261331c565b9081610e15575b5050604051936103c282612ee9565b6020850152846040526040810151946effffffffffffffffffffffffffffff8660c08401511760608401511760808401511760a084015117610100840151176101208401511711610daf5750604081015160608201510160808201510160a08201510160c0820151016101008201510294856040860152845173ffffffffffffffffffffffffffffffffffffffff60e08183511692610475898d61046960408b018b61331c565b92909160805101614fb5565b0151169661014051978015610d7e575b87516040810151905173ffffffffffffffffffffffffffffffffffffffff169061014051506040519a8b8960208d01519260208301937f19822f7c00000000000000000000000000000000000000000000000000000000855260248401926104ec93615460565b037fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe081018d5261051c908d612c2d565b61014051908c5190846101405190602095f161014051519a3d602003610d73575b60405215610c80575015610c02575b505073ffffffffffffffffffffffffffffffffffffffff825116602083015190610140515260016020526040610140512077ffffffffffffffffffffffffffffffffffffffffffffffff8260401c165f5260205267ffffffffffffffff60405f20918254926105ba84612e80565b90551603610b99575a840311610b305760e0015160609073ffffffffffffffffffffffffffffffffffffffff16610827575b73ffffffffffffffffffffffffffffffffffffffff949260a0859360809360606106219801520135905a900301910152614f15565b911685036107be576107555761064b73ffffffffffffffffffffffffffffffffffffffff91614f15565b91166106ec5761065d576001016102e1565b60a490604051907f220266b600000000000000000000000000000000000000000000000000000000825260805101600482015260406024820152602160448201527f41413332207061796d61737465722065787069726564206f72206e6f7420647560648201527f65000000000000000000000000000000000000000000000000000000000000006084820152fd5b608482604051907f220266b600000000000000000000000000000000000000000000000000000000825260805101600482015260406024820152601460448201527f41413334207369676e6174757265206572726f720000000000000000000000006064820152fd5b608482604051907f220266b600000000000000000000000000000000000000000000000000000000825260805101600482015260406024820152601760448201527f414132322065787069726564206f72206e6f74206475650000000000000000006064820152fd5b608483604051907f220266b600000000000000000000000000000000000000000000000000000000825260805101600482015260406024820152601460448201527f41413234207369676e6174757265206572726f720000000000000000000000006064820152fd5b9897969594505a9883519961085b73ffffffffffffffffffffffffffffffffffffffff60e08d015116604087015190615482565b15610ac75760807f52b7512c000000000000000000000000000000000000000000000000000000009798999a9b01516040516108dc816108b060208a015160408b015190602084019d8e528960248501615460565b037fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe08101835282612c2d565b8651608073ffffffffffffffffffffffffffffffffffffffff60e08301511691015161014051918b61014051928551926101405191f1983d908161014051843e51948251604084019b8c519015918215610abb575b508115610a8b575b50610a065750601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe09101160191826040525a90031161097a5750946105ec565b80887f220266b60000000000000000000000000000000000000000000000000000000060a4935260805101600482015260406024820152602760448201527f41413336206f766572207061796d6173746572566572696669636174696f6e4760648201527f61734c696d6974000000000000000000000000000000000000000000000000006084820152fd5b8b610a87610a1261349e565b6040519384937f65c8fd4d0000000000000000000000000000000000000000000000000000000085526080510160048501526024840152600d60648401527f4141333320726576657274656400000000000000000000000000000000000000608484015260a0604484015260a4830190612de9565b0390fd5b9050601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa084019101105f610939565b6040141591505f610931565b608487604051907f220266b600000000000000000000000000000000000000000000000000000000825260805101600482015260406024820152601e60448201527f41413331207061796d6173746572206465706f73697420746f6f206c6f7700006064820152fd5b608487604051907f220266b600000000000000000000000000000000000000000000000000000000825260805101600482015260406024820152601e60448201527f41413236206f76657220766572696669636174696f6e4761734c696d697400006064820152fd5b608488604051907f220266b600000000000000000000000000000000000000000000000000000000825260805101600482015260406024820152601a60448201527f4141323520696e76616c6964206163636f756e74206e6f6e63650000000000006064820152fd5b610c0b91615482565b15610c17578b8061054c565b608488604051907f220266b600000000000000000000000000000000000000000000000000000000825260805101600482015260406024820152601760448201527f41413231206469646e2774207061792070726566756e640000000000000000006064820152fd5b8b903b610cf057608490604051907f220266b600000000000000000000000000000000000000000000000000000000825260805101600482015260406024820152601960448201527f41413230206163636f756e74206e6f74206465706c6f796564000000000000006064820152fd5b610cf861349e565b90610a876040519283927f65c8fd4d00000000000000000000000000000000000000000000000000000000845260805101600484015260606024840152600d60648401527f4141323320726576657274656400000000000000000000000000000000000000608484015260a0604484015260a4830190612de9565b61014051915061053d565b6101408051849052516020819052604090205490985081811115610da85750610140515b97610485565b8103610da2565b80887f220266b6000000000000000000000000000000000000000000000000000000006084935260805101600482015260406024820152601860448201527f41413934206761732076616c756573206f766572666c6f7700000000000000006064820152fd5b60348210610ed05781601411610ec95780359160248110610ec957603411610ec9576024810135608090811c60a0880152601490910135811c90860152606081901c15610e6b5760601c60e085015289806103b3565b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601660248201527f4141393820696e76616c6964207061796d6173746572000000000000000000006044820152fd5b6101405180fd5b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601d60248201527f4141393320696e76616c6964207061796d6173746572416e64446174610000006044820152fd5b610f3b8160e05184613267565b92610f4684806132a7565b919073ffffffffffffffffffffffffffffffffffffffff610f69602088016132fb565b16956001871461111d5786610f86575b5050019250600101610137565b806040610f9492019061331c565b91873b15610ec957916040519283917f2dd8113300000000000000000000000000000000000000000000000000000000835286604484016040600486015252606483019160648860051b8501019281610140517ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffee182360301915b8b82106110c357505050505081611054917ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc8580950301602485015261014051956131b6565b0381610140518a5af190816110a8575b5061109b57847f86a9f750000000000000000000000000000000000000000000000000000000006101405152600452602461014051fd5b929350839260015f610f79565b610140516110b591612c2d565b61014051610ec9575f611064565b9193967fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff9c90879294969703018552863584811215610ec957602061110c600193858394016133bd565b98019501920188969594939161100e565b867f86a9f750000000000000000000000000000000000000000000000000000000006101405152600452602461014051fd5b34610ec95760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610ec957611186612cde565b3361014051526101405160205260016040610140512001908154916dffffffffffffffffffffffffffff8360081c169283156113945760981c65ffffffffffff1680156113365742106112d85780547fffffffffffffff000000000000000000000000000000000000000000000000ff1690556040805173ffffffffffffffffffffffffffffffffffffffff831681526020810184905233917fb7c918e0e249f999e965cafeb6c664271b3f4317d296461500e71da39f0cbda391a2610140519182918291829173ffffffffffffffffffffffffffffffffffffffff165af161126d612eba565b501561127a576101405180f35b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601860248201527f6661696c656420746f207769746864726177207374616b6500000000000000006044820152fd5b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601b60248201527f5374616b65207769746864726177616c206973206e6f742064756500000000006044820152fd5b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601d60248201527f6d7573742063616c6c20756e6c6f636b5374616b6528292066697273740000006044820152fd5b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601460248201527f4e6f207374616b6520746f2077697468647261770000000000000000000000006044820152fd5b34610ec957610140517ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610ec9573361014051526101405160205260016040610140512001805463ffffffff8160781c169081156115835760ff16156115255765ffffffffffff4216019065ffffffffffff82116114f25780547fffffffffffffff000000000000ffffffffffffffffffffffffffffffffffff001678ffffffffffff00000000000000000000000000000000000000609884901b1617905560405165ffffffffffff909116815233907ffa9b3c14cc825c412c9ed81b3ba365a5b459439403f18829e572ed53a4180f0a90602090a26101405180f35b7f4e487b710000000000000000000000000000000000000000000000000000000061014051526011600452602461014051fd5b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601160248201527f616c726561647920756e7374616b696e670000000000000000000000000000006044820152fd5b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152600a60248201527f6e6f74207374616b6564000000000000000000000000000000000000000000006044820152fd5b60207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610ec95761161b611616612cde565b6131f4565b6101405180f35b34610ec95760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610ec95760043567ffffffffffffffff8111610ec95760206116766116b1923690600401612d01565b60405193849283927f570e1a3600000000000000000000000000000000000000000000000000000000845285600485015260248401916131b6565b03816101405173ffffffffffffffffffffffffffffffffffffffff7f0000000000000000000000000000000000000000000000000000000000000000165af180156117785773ffffffffffffffffffffffffffffffffffffffff916101405191611749575b507f6ca7b80600000000000000000000000000000000000000000000000000000000610140515216600452602461014051fd5b61176b915060203d602011611771575b6117638183612c2d565b81019061318a565b82611716565b503d611759565b6040513d61014051823e3d90fd5b34610ec95760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610ec9576117bd612cde565b60243567ffffffffffffffff8111610ec9576117dd903690600401612d01565b604051929181908437820190610140518252610140519280610140519303915af4611806612eba565b90610a876040519283927f9941055400000000000000000000000000000000000000000000000000000000845215156004840152604060248401526044830190612de9565b34610ec957610140517ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610ec9576119296118a87f0000000000000000000000000000000000000000000000000000000000000000614ccf565b6118d17f0000000000000000000000000000000000000000000000000000000000000000614e45565b60405190602090611937906118e68385612c2d565b6101405184525f3681376040519586957f0f00000000000000000000000000000000000000000000000000000000000000875260e08588015260e0870190612de9565b908582036040870152612de9565b4660608501523060808501526101405160a085015283810360c0850152818084519283815201930191610140515b82811061197457505050500390f35b835185528695509381019392810192600101611965565b34610ec95761199936612d56565b6119a4929192613824565b6119ad8361303a565b6119b8818585613898565b5061014051927fbb47ee3e183a558b1a2ff0874b079f3fc5478b7454eacf2bfc5af2ff5878f9728480a161014051915b8583106119f9576101b48585614a19565b909193600190611a1f611a0d878987613109565b611a178886613176565b51908861437c565b01940191906119e8565b34610ec95760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610ec95773ffffffffffffffffffffffffffffffffffffffff611a75612cde565b1661014051526101405160205260206040610140512054604051908152f35b34610ec95760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610ec95773ffffffffffffffffffffffffffffffffffffffff611ae0612cde565b604051611aec81612bab565b6101405181526101405160208201526101405160408201526101405160608201526080610140519101521661014051526101405160205260a06040610140512065ffffffffffff604051611b3f81612bab565b63ffffffff60018454948584520154916dffffffffffffffffffffffffffff6020820160ff8516151581526040830190828660081c1682528660806060860195878960781c168752019660981c1686526040519788525115156020880152511660408601525116606084015251166080820152f35b34610ec95760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610ec9576020611bed612cde565b73ffffffffffffffffffffffffffffffffffffffff611c0a612d2f565b91166101405152600182526040610140512077ffffffffffffffffffffffffffffffffffffffffffffffff82165f52825260405f20547fffffffffffffffffffffffffffffffffffffffffffffffff00000000000000006040519260401b16178152f35b34610ec95760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610ec95760043567ffffffffffffffff8111610ec9576101207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc8236030112610ec957611cea602091600401612ee9565b604051908152f35b34610ec95760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610ec957611d29612cde565b6024359033610140515261014051602052604061014051208054808411611e355783611d5491612ead565b90556040805173ffffffffffffffffffffffffffffffffffffffff831681526020810184905233917fd1c19fbcd4551a5edfb66d43d2e337c04837afda3482b42bdf569a8fccdae5fb91a2610140519182918291829173ffffffffffffffffffffffffffffffffffffffff165af1611dca612eba565b5015611dd7576101405180f35b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601260248201527f6661696c656420746f20776974686472617700000000000000000000000000006044820152fd5b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601960248201527f576974686472617720616d6f756e7420746f6f206c61726765000000000000006044820152fd5b34610ec95760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610ec957611eca612cde565b73ffffffffffffffffffffffffffffffffffffffff611ee7612d2f565b91166101405152600160205277ffffffffffffffffffffffffffffffffffffffffffffffff6040610140512091165f52602052602060405f2054604051908152f35b34610ec957610140517ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610ec95760206040517f29a0bca4af4be3421398da00295e58e6d7de38cb492214754cb6a47507dd6f8e8152f35b34610ec957610140517ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610ec9576020611cea6134cb565b34610ec95760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610ec95760043577ffffffffffffffffffffffffffffffffffffffffffffffff81168103610ec957336101405152600160205277ffffffffffffffffffffffffffffffffffffffffffffffff6040610140512091165f5260205260405f206120528154612e80565b90556101405180f35b34610ec957610140517ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610ec957602060405173ffffffffffffffffffffffffffffffffffffffff7f0000000000000000000000000000000000000000000000000000000000000000168152f35b60207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610ec95760043563ffffffff8116809103610ec957336101405152610140516020526040610140512090801561242957600182015463ffffffff8160781c1682106123cb57612155906dffffffffffffffffffffffffffff349160081c16612e46565b91821561236d576dffffffffffffffffffffffffffff831161230f57546040516122d79161218282612bab565b815265ffffffffffff602082019160018352604081016dffffffffffffffffffffffffffff87168152606082019086825260016080840193610140518552336101405152610140516020526040610140512090518155019451151560ff7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff008754169116178555517fffffffffffffffffffffffffffffffffff0000000000000000000000000000ff6effffffffffffffffffffffffffff008087549360081b16169116178455517fffffffffffffffffffffffffff00000000ffffffffffffffffffffffffffffff72ffffffff0000000000000000000000000000008086549360781b1616911617835551167fffffffffffffff000000000000ffffffffffffffffffffffffffffffffffffff78ffffffffffff0000000000000000000000000000000000000083549260981b169116179055565b60405191825260208201527fa5ae833d0bb1dcd632d98a8b70973e8516812898e19bf27b70071ebc8dc52c0160403392a26101405180f35b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152600e60248201527f7374616b65206f766572666c6f770000000000000000000000000000000000006044820152fd5b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601260248201527f6e6f207374616b652073706563696669656400000000000000000000000000006044820152fd5b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601c60248201527f63616e6e6f7420646563726561736520756e7374616b652074696d65000000006044820152fd5b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601a60248201527f6d757374207370656369667920756e7374616b652064656c61790000000000006044820152fd5b34610ec95760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610ec9576004357fffffffff000000000000000000000000000000000000000000000000000000008116809103610ec957807f6930d3ee00000000000000000000000000000000000000000000000000000000602092149081156125af575b8115612585575b811561255b575b8115612531575b506040519015158152f35b7f01ffc9a70000000000000000000000000000000000000000000000000000000091501482612526565b7f3e84f021000000000000000000000000000000000000000000000000000000008114915061251f565b7fcf28ef970000000000000000000000000000000000000000000000000000000081149150612518565b7f989ccc580000000000000000000000000000000000000000000000000000000081149150612511565b34612a32576102007ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112612a325760043567ffffffffffffffff8111612a325736602382011215612a325761263a903690602481600401359101612ca8565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffdc36016101c08112612a32576101406040519161267683612bab565b12612a325760405161268781612bf4565b60243573ffffffffffffffffffffffffffffffffffffffff81168103612a3257815260443560208201526064356040820152608435606082015260a435608082015260c43560a082015260e43560c08201526101043573ffffffffffffffffffffffffffffffffffffffff81168103612a325760e082015261012435610100820152610144356101208201528152602081019161016435835260408201906101843582526101a435606084015260808301916101c43583526101e43567ffffffffffffffff8111612a3257612760903690600401612d01565b955a90303303612b4d578651606081015195603f5a0260061c61271060a084015189010111612b25575f9681519182612a6b575b5050505050906127ac915a9003855101963691612ca8565b925a93855161010081015161012082015148018082105f14612a635750975b6127f873ffffffffffffffffffffffffffffffffffffffff60e08401511694518203606084015190614b09565b01925f928161290e5750505173ffffffffffffffffffffffffffffffffffffffff16945b5a900301019485029051928184105f146128ba5750506003811015612887576002036128595760209281611cea929361285481614c2a565b614b28565b7fdeadaa51000000000000000000000000000000000000000000000000000000006101405152602061014051fd5b7f4e487b710000000000000000000000000000000000000000000000000000000061014051526021600452602461014051fd5b816128f0929594969396039073ffffffffffffffffffffffffffffffffffffffff165f525f60205260405f209081540180915590565b5060038410156128875782612909926020951590614ba9565b611cea565b909691878251612921575b50505061281c565b90919293505a926003881015612a365760028803612957575b505060a061294e925a900391015190614b09565b90888080612919565b60a083015191803b15612a32578b925f92836129b3938c8b88604051998a98899788957f7c627b210000000000000000000000000000000000000000000000000000000087526004870152608060248701526084860190612de9565b9202604484015260648301520393f19081612a1d575b50612a1357610a876129d961349e565b6040519182917fad7954bc000000000000000000000000000000000000000000000000000000008352602060048401526024830190612de9565b60a061294e61293a565b5f612a2791612c2d565b5f610140528a6129c9565b5f80fd5b7f4e487b71000000000000000000000000000000000000000000000000000000005f52602160045260245ffd5b9050976127cb565b915f9291838093602073ffffffffffffffffffffffffffffffffffffffff885116910192f115612a9e575b808080612794565b6127ac9392955060405191612ab161349e565b908151612aca575b505050604052600193909188612a96565b7f1c4fada7374c0a9ee8841fc38afe82932dc0f8e69012e927f061a8bae611a201905191602073ffffffffffffffffffffffffffffffffffffffff855116940151612b1a60405192839283612e2c565b0390a3888080612ab9565b7fdeaddead000000000000000000000000000000000000000000000000000000005f5260205ffd5b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601760248201527f4141393220696e7465726e616c2063616c6c206f6e6c790000000000000000006044820152fd5b60a0810190811067ffffffffffffffff821117612bc757604052565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b610140810190811067ffffffffffffffff821117612bc757604052565b6060810190811067ffffffffffffffff821117612bc757604052565b90601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0910116810190811067ffffffffffffffff821117612bc757604052565b67ffffffffffffffff8111612bc757601f017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01660200190565b929192612cb482612c6e565b91612cc26040519384612c2d565b829481845281830111612a32578281602093845f960137010152565b6004359073ffffffffffffffffffffffffffffffffffffffff82168203612a3257565b9181601f84011215612a325782359167ffffffffffffffff8311612a325760208381860195010111612a3257565b6024359077ffffffffffffffffffffffffffffffffffffffffffffffff82168203612a3257565b9060407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc830112612a325760043567ffffffffffffffff8111612a325760040182601f82011215612a325780359267ffffffffffffffff8411612a32576020808301928560051b010111612a3257919060243573ffffffffffffffffffffffffffffffffffffffff81168103612a325790565b907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f602080948051918291828752018686015e5f8582860101520116010190565b604090612e43939281528160208201520190612de9565b90565b91908201809211612e5357565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601160045260245ffd5b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8114612e535760010190565b91908203918211612e5357565b3d15612ee4573d90612ecb82612c6e565b91612ed96040519384612c2d565b82523d5f602084013e565b606090565b604290612ef5816135f4565b612efd6134cb565b91612f07816132fb565b91801561300557905b60c0612f1f606083018361331c565b90816040519182372091612f3660e082018261331c565b908160405191823720926040519473ffffffffffffffffffffffffffffffffffffffff60208701977f29a0bca4af4be3421398da00295e58e6d7de38cb492214754cb6a47507dd6f8e895216604087015260208301356060870152608086015260a085015260808101358285015260a081013560e085015201356101008301526101208201526101208152612fcd61014082612c2d565b519020604051917f19010000000000000000000000000000000000000000000000000000000000008352600283015260228201522090565b50613013604082018261331c565b90816040519182372090612f10565b67ffffffffffffffff8111612bc75760051b60200190565b9061304482613022565b6130516040519182612c2d565b8281527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe061307f8294613022565b01905f5b82811061308f57505050565b60209060405161309e81612bab565b6040516130aa81612bf4565b5f81525f848201525f60408201525f60608201525f60808201525f60a08201525f60c08201525f60e08201525f6101008201525f61012082015281525f838201525f60408201525f60608201525f608082015282828501015201613083565b91908110156131495760051b810135907ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffee181360301821215612a32570190565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52603260045260245ffd5b80518210156131495760209160051b010190565b90816020910312612a32575173ffffffffffffffffffffffffffffffffffffffff81168103612a325790565b601f82602094937fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe093818652868601375f8582860101520116010190565b7f2da466a7b24304f47e87fa2e1e5a81b9831ce54fec19055ce277ca2f39ba42c4602073ffffffffffffffffffffffffffffffffffffffff61325b348573ffffffffffffffffffffffffffffffffffffffff165f525f60205260405f209081540180915590565b936040519485521692a2565b91908110156131495760051b810135907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa181360301821215612a32570190565b9035907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe181360301821215612a32570180359067ffffffffffffffff8211612a3257602001918160051b36038313612a3257565b3573ffffffffffffffffffffffffffffffffffffffff81168103612a325790565b9035907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe181360301821215612a32570180359067ffffffffffffffff8211612a3257602001918136038313612a3257565b90357fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe182360301811215612a3257016020813591019167ffffffffffffffff8211612a32578136038313612a3257565b80359173ffffffffffffffffffffffffffffffffffffffff83168303612a325773ffffffffffffffffffffffffffffffffffffffff612e43931681526020820135602082015261348f61348361344a61342f61341c604087018761336d565b61012060408801526101208701916131b6565b61343c606087018761336d565b9086830360608801526131b6565b6080850135608085015260a085013560a085015260c085013560c085015261347560e086018661336d565b9085830360e08701526131b6565b9261010081019061336d565b916101008185039101526131b6565b3d61080081116134c2575b604051906020818301016040528082525f602083013e90565b506108006134a9565b73ffffffffffffffffffffffffffffffffffffffff7f0000000000000000000000000000000000000000000000000000000000000000163014806135cb575b15613533577f000000000000000000000000000000000000000000000000000000000000000090565b60405160208101907f8b73c3c69bb8fe3d512ecc4cf759cc79239f7b179b0ffacaa9a75d522b39400f82527f000000000000000000000000000000000000000000000000000000000000000060408201527f000000000000000000000000000000000000000000000000000000000000000060608201524660808201523060a082015260a081526135c560c082612c2d565b51902090565b507f0000000000000000000000000000000000000000000000000000000000000000461461350a565b613601604082018261331c565b909161360d8284614c7a565b1561381d5761361b906132fb565b60175f80833c5f51907fef010000000000000000000000000000000000000000000000000000000000007fffffff000000000000000000000000000000000000000000000000000000000083160361375b575060181b91601482116136bb5750506040517fffffffffffffffffffffffffffffffffffffffff000000000000000000000000808060208401941616168252601481526135c5603482612c2d565b81601411612a325760206135c5916040519384917fffffffffffffffffffffffffffffffffffffffff000000000000000000000000808086860199161616875260147fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffec83019101603484013781015f8382015203017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe08101835282612c2d565b3b156137bf5760646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601860248201527f6e6f7420616e204549502d373730322064656c656761746500000000000000006044820152fd5b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601260248201527f73656e64657220686173206e6f20636f646500000000000000000000000000006044820152fd5b5050505f90565b7f9b779b17422d0df92223018b32b4d1fa46e071723d6817e2486d003becc55f005c6138705760017f9b779b17422d0df92223018b32b4d1fa46e071723d6817e2486d003becc55f005d565b7f3ee5aeb5000000000000000000000000000000000000000000000000000000005f5260045ffd5b92919092835f5b8181106138ac5750505050565b6138b68185613176565b516138c2828486613109565b5f915a81519273ffffffffffffffffffffffffffffffffffffffff6138e6826132fb565b168452602081013560208501526080810135936fffffffffffffffffffffffffffffffff8560801c951694604082019060608301968752815260c0820160a0840135815260c0840135906fffffffffffffffffffffffffffffffff8260801c9216916101208501906101008601938452815261396560e087018761331c565b9081614316575b505060405161397a87612ee9565b9960208a019a8b528160405285519586855117825117926effffffffffffffffffffffffffffff60808a01948551179560a08b0196875117895117905117116142b45750519051019051019051019051019051029560408601918783528973ffffffffffffffffffffffffffffffffffffffff60e08951613a0f8b8483511695613a0760408d018d61331c565b929091614fb5565b015116985f99801561428d575b89516040810151905173ffffffffffffffffffffffffffffffffffffffff1680916040519d8e808d8b519360208301947f19822f7c0000000000000000000000000000000000000000000000000000000086526024840192613a7d93615460565b037fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe081018252613aad9082612c2d565b51905f6020948194f15f519c3d602003614285575b6040521561419a575015614120575b505073ffffffffffffffffffffffffffffffffffffffff8451166020850151905f52600160205260405f2077ffffffffffffffffffffffffffffffffffffffffffffffff8260401c165f5260205267ffffffffffffffff60405f2091825492613b3984612e80565b905516036140bb575a8603116140565773ffffffffffffffffffffffffffffffffffffffff60e0606094015116613d96575b505073ffffffffffffffffffffffffffffffffffffffff949260a085936080936060613ba29801520135905a900301910152614f15565b9116613d3157613ccc57613bca73ffffffffffffffffffffffffffffffffffffffff91614f15565b9116613c6757613bdc5760010161389f565b60a490604051907f220266b6000000000000000000000000000000000000000000000000000000008252600482015260406024820152602160448201527f41413332207061796d61737465722065787069726564206f72206e6f7420647560648201527f65000000000000000000000000000000000000000000000000000000000000006084820152fd5b608482604051907f220266b6000000000000000000000000000000000000000000000000000000008252600482015260406024820152601460448201527f41413334207369676e6174757265206572726f720000000000000000000000006064820152fd5b608482604051907f220266b6000000000000000000000000000000000000000000000000000000008252600482015260406024820152601760448201527f414132322065787069726564206f72206e6f74206475650000000000000000006064820152fd5b608483604051907f220266b6000000000000000000000000000000000000000000000000000000008252600482015260406024820152601460448201527f41413234207369676e6174757265206572726f720000000000000000000000006064820152fd5b909c9b9a99989796505a9085519d60e08f015173ffffffffffffffffffffffffffffffffffffffff168151613dca91615482565b15613ff157613e1d7f52b7512c00000000000000000000000000000000000000000000000000000000999a9b9c9d9e9f60800151926108b060405193849251905190602084019d8e528960248501615460565b5f8088518b82608073ffffffffffffffffffffffffffffffffffffffff60e08501511693015192865193f1983d90815f843e51948251604084019b8c519015918215613fe5575b508115613fb5575b50613f385750601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe09101160191826040525a900311613eb05750948260a0613b6b565b80887f220266b60000000000000000000000000000000000000000000000000000000060a49352600482015260406024820152602760448201527f41413336206f766572207061796d6173746572566572696669636174696f6e4760648201527f61734c696d6974000000000000000000000000000000000000000000000000006084820152fd5b8b610a87613f4461349e565b6040519384937f65c8fd4d00000000000000000000000000000000000000000000000000000000855260048501526024840152600d60648401527f4141333320726576657274656400000000000000000000000000000000000000608484015260a0604484015260a4830190612de9565b9050601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa084019101105f613e6c565b6040141591505f613e64565b608489604051907f220266b6000000000000000000000000000000000000000000000000000000008252600482015260406024820152601e60448201527f41413331207061796d6173746572206465706f73697420746f6f206c6f7700006064820152fd5b608489604051907f220266b6000000000000000000000000000000000000000000000000000000008252600482015260406024820152601e60448201527f41413236206f76657220766572696669636174696f6e4761734c696d697400006064820152fd5b60848a604051907f220266b6000000000000000000000000000000000000000000000000000000008252600482015260406024820152601a60448201527f4141323520696e76616c6964206163636f756e74206e6f6e63650000000000006064820152fd5b61412991615482565b15614135575f80613ad1565b60848a604051907f220266b6000000000000000000000000000000000000000000000000000000008252600482015260406024820152601760448201527f41413231206469646e2774207061792070726566756e640000000000000000006064820152fd5b8d903b61420657608490604051907f220266b6000000000000000000000000000000000000000000000000000000008252600482015260406024820152601960448201527f41413230206163636f756e74206e6f74206465706c6f796564000000000000006064820152fd5b61420e61349e565b90610a876040519283927f65c8fd4d000000000000000000000000000000000000000000000000000000008452600484015260606024840152600d60648401527f4141323320726576657274656400000000000000000000000000000000000000608484015260a0604484015260a4830190612de9565b5f9150613ac2565b9950815f525f60205260405f20548181115f146142ad57505f5b99613a1c565b81036142a7565b808f7f220266b60000000000000000000000000000000000000000000000000000000060849352600482015260406024820152601860448201527f41413934206761732076616c756573206f766572666c6f7700000000000000006064820152fd5b60348210610ed05781601411612a3257803560601c9160248110612a3257601482013590603411612a32576fffffffffffffffffffffffffffffffff60248193013560801c1660a089015260801c1660808701528015610e6b5760e08601525f8061396c565b9092915a60608201516040519586614397606083018361331c565b5f60038211614a11575b7fffffffff00000000000000000000000000000000000000000000000000000000167f8dd7712f00000000000000000000000000000000000000000000000000000000036148a3575050505f6144ae6145a261443c61446e602095868a01516040519384927f8dd7712f000000000000000000000000000000000000000000000000000000008a8501526040602485015260648401906133bd565b906044830152037fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe08101835282612c2d565b6108b06040519384927e42dc5300000000000000000000000000000000000000000000000000000000888501526102006024850152610224840190612de9565b614571604484018b60806101a091610120815173ffffffffffffffffffffffffffffffffffffffff8151168652602081015160208701526040810151604087015260608101516060870152838101518487015260a081015160a087015260c081015160c087015273ffffffffffffffffffffffffffffffffffffffff60e08201511660e087015261010081015161010087015201516101208501526020810151610140850152604081015161016085015260608101516101808501520151910152565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffdc8382030161020484015287612de9565b828151910182305af15f5196604052156145bd575b50505050565b9091929394505f3d602014614896575b7fdeaddead00000000000000000000000000000000000000000000000000000000810361465957608485604051907f220266b6000000000000000000000000000000000000000000000000000000008252600482015260406024820152600f60448201527f41413935206f7574206f662067617300000000000000000000000000000000006064820152fd5b92935090917fdeadaa5100000000000000000000000000000000000000000000000000000000036146bc57506146a16146966146b1925a90612ead565b608084015190612e46565b6040830151836128548295614c2a565b905b5f8080806145b7565b9061472f9060405160208501518551907ff62676f440ff169a3a9afdbf812e89e7f95975ee8e5c31214ffdef631c5f4792602073ffffffffffffffffffffffffffffffffffffffff84511693015161471261349e565b9061472260405192839283612e2c565b0390a36040525a90612ead565b61473f6080840191825190612e46565b915f905a92855161010081015161012082015148018082105f1461488e5750955b61478d73ffffffffffffffffffffffffffffffffffffffff60e08401511693518203606084015190614b09565b01925f928061485f5750505173ffffffffffffffffffffffffffffffffffffffff16935b5a900301019283026040850151928184105f14614813575050806147e6575090816147e0929361285481614c2a565b906146b3565b807f4e487b7100000000000000000000000000000000000000000000000000000000602492526021600452fd5b614848908284939795039073ffffffffffffffffffffffffffffffffffffffff165f525f60205260405f209081540180915590565b506147e6575090825f61485a93614ba9565b6147e0565b9591905161486e575b506147b1565b935090506148875a9360a05f955a900391015190614b09565b905f614868565b905095614760565b5060205f803e5f516145cd565b614a0893506149dc916148e8917e42dc5300000000000000000000000000000000000000000000000000000000602086015261020060248601526102248501916131b6565b6149ab604484018860806101a091610120815173ffffffffffffffffffffffffffffffffffffffff8151168652602081015160208701526040810151604087015260608101516060870152838101518487015260a081015160a087015260c081015160c087015273ffffffffffffffffffffffffffffffffffffffff60e08201511660e087015261010081015161010087015201516101208501526020810151610140850152604081015161016085015260608101516101808501520151910152565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffdc8382030161020484015284612de9565b037fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe08101885287612c2d565b60205f876145a2565b5081356143a1565b73ffffffffffffffffffffffffffffffffffffffff168015614aab575f80809381935af1614a45612eba565b5015614a4d57565b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601f60248201527f41413931206661696c65642073656e6420746f2062656e6566696369617279006044820152fd5b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601860248201527f4141393020696e76616c69642062656e656669636961727900000000000000006044820152fd5b90619c408201811115614b2257606491600a9103020490565b50505f90565b9190917f49628fd1471006c1482da88028e9ce4dbb080b815c9b0344d39e5a8e6ec1419f6080602083015192519473ffffffffffffffffffffffffffffffffffffffff86511694602073ffffffffffffffffffffffffffffffffffffffff60e089015116970151916040519283525f602084015260408301526060820152a4565b9060807f49628fd1471006c1482da88028e9ce4dbb080b815c9b0344d39e5a8e6ec1419f91602084015193519573ffffffffffffffffffffffffffffffffffffffff87511695602073ffffffffffffffffffffffffffffffffffffffff60e08a015116980151926040519384521515602084015260408301526060820152a4565b60208101519051907f67b4fa9642f42120bf031f3051d1824b0fe25627945b27b8a6a65d5761d5482e60208073ffffffffffffffffffffffffffffffffffffffff855116940151604051908152a3565b90600211614cca57357fffffffffffffffffffffffffffffffffffffffff000000000000000000000000167f77020000000000000000000000000000000000000000000000000000000000001490565b505f90565b60ff8114614d2e5760ff811690601f8211614d065760405191614cf3604084612c2d565b6020808452838101919036833783525290565b7fb3512b0c000000000000000000000000000000000000000000000000000000005f5260045ffd5b506040515f6002548060011c9160018216918215614e3b575b602084108314614e0e578385528492908115614dd15750600114614d72575b612e4392500382612c2d565b5060025f90815290917f405787fa12a823e0f2b7631cc41b3ba8828b3321ca811111fa75cd3aa3bb5ace5b818310614db5575050906020612e4392820101614d66565b6020919350806001915483858801015201910190918392614d9d565b60209250612e439491507fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff001682840152151560051b820101614d66565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52602260045260245ffd5b92607f1692614d47565b60ff8114614e695760ff811690601f8211614d065760405191614cf3604084612c2d565b506040515f6003548060011c9160018216918215614f0b575b602084108314614e0e578385528492908115614dd15750600114614eac57612e4392500382612c2d565b5060035f90815290917fc2575a0e9e593c00f959f8c92f12db2869c3395a3b0502d05e2516446f71f85b5b818310614eef575050906020612e4392820101614d66565b6020919350806001915483858801015201910190918392614ed7565b92607f1692614e82565b8015614fae575f60408051614f2981612c11565b828152826020820152015273ffffffffffffffffffffffffffffffffffffffff81169065ffffffffffff8160a01c16908115614fa0575b60409060d01c9165ffffffffffff825191614f7a83612c11565b8583528460208401521691829101524211908115614f9757509091565b90504211159091565b65ffffffffffff9150614f60565b505f905f90565b929190915f9080614fc8575b5050505050565b83519473ffffffffffffffffffffffffffffffffffffffff86511695614fee8386614c7a565b61535f5750853b6152fa576014821061529557604085510151602060405180927f570e1a36000000000000000000000000000000000000000000000000000000008252826004830152818781615048602482018a8d6131b6565b039273ffffffffffffffffffffffffffffffffffffffff7f00000000000000000000000000000000000000000000000000000000000000001690f190811561528a57849161526b575b5073ffffffffffffffffffffffffffffffffffffffff811680156152065787036151a1573b1561513c5750601411615139577fd51a9c61267aa6196961883ecf5ff2da6619c37dac0fa92122513fb32c032d2d91604091503573ffffffffffffffffffffffffffffffffffffffff60e06020860151955101511673ffffffffffffffffffffffffffffffffffffffff83519260601c1682526020820152a35f80808080614fc1565b80fd5b608490604051907f220266b6000000000000000000000000000000000000000000000000000000008252600482015260406024820152602060448201527f4141313520696e6974436f6465206d757374206372656174652073656e6465726064820152fd5b608482604051907f220266b6000000000000000000000000000000000000000000000000000000008252600482015260406024820152602060448201527f4141313420696e6974436f6465206d7573742072657475726e2073656e6465726064820152fd5b608483604051907f220266b6000000000000000000000000000000000000000000000000000000008252600482015260406024820152601b60448201527f4141313320696e6974436f6465206661696c6564206f72204f4f4700000000006064820152fd5b615284915060203d602011611771576117638183612c2d565b5f615091565b6040513d86823e3d90fd5b608490604051907f220266b6000000000000000000000000000000000000000000000000000000008252600482015260406024820152601760448201527f4141393920696e6974436f646520746f6f20736d616c6c0000000000000000006064820152fd5b608490604051907f220266b6000000000000000000000000000000000000000000000000000000008252600482015260406024820152601f60448201527f414131302073656e64657220616c726561647920636f6e7374727563746564006064820152fd5b945050919050601482116153735750505050565b604073ffffffffffffffffffffffffffffffffffffffff7f0000000000000000000000000000000000000000000000000000000000000000169301519082601411612a3257833b15612a32575f809461542f96604051978896879586937fc09ad0d900000000000000000000000000000000000000000000000000000000855260048501526040602485015260147fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffec60448601930191016131b6565b0393f1801561545557615445575b8080806145b7565b5f61544f91612c2d565b5f61543d565b6040513d5f823e3d90fd5b615478604092959493956060835260608301906133bd565b9460208201520152565b73ffffffffffffffffffffffffffffffffffffffff165f525f60205260405f2090815481811061381d5703905560019056fea2646970667358221220a2ee7c02d47f72772240d0dfa7174d99b6049a68ccdf3d4434c3918f6bd9c1e164736f6c634300081c003360a08060405234602f57336080526104c19081610034823960805181818160d80152818161023401526102e10152f35b5f80fdfe60806040526004361015610011575f80fd5b5f3560e01c8063570e1a3614610258578063b0d691fe146101ea5763c09ad0d91461003a575f80fd5b346101e65760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101e65760043573ffffffffffffffffffffffffffffffffffffffff811681036101e65760243567ffffffffffffffff81116101e657366023820112156101e6575f916100bd83923690602481600401359101610384565b906100ff73ffffffffffffffffffffffffffffffffffffffff7f0000000000000000000000000000000000000000000000000000000000000000163314610426565b82602083519301915af11561011057005b3d61080081116101dd575b60c460405160208382010160405282815260208101925f843e7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f6040519485937f65c8fd4d0000000000000000000000000000000000000000000000000000000085525f6004860152606060248601528260648601527f4141313320454950373730322073656e64657220696e6974206661696c656400608486015260a060448601525180918160a48701528686015e5f85828601015201168101030190fd5b5061080061011b565b5f80fd5b346101e6575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101e657602060405173ffffffffffffffffffffffffffffffffffffffff7f0000000000000000000000000000000000000000000000000000000000000000168152f35b346101e65760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101e65760043567ffffffffffffffff81116101e657366023820112156101e65780600401359067ffffffffffffffff82116101e65736602483830101116101e6575f9161030873ffffffffffffffffffffffffffffffffffffffff7f0000000000000000000000000000000000000000000000000000000000000000163314610426565b806014116101e6576020916103455f927fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffec36910160388401610384565b90826024858451940192013560601c5af161037c575b60209073ffffffffffffffffffffffffffffffffffffffff60405191168152f35b505f5161035b565b92919267ffffffffffffffff82116103f957604051917fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0603f81601f8401160116830183811067ffffffffffffffff8211176103f9576040528294818452818301116101e6578281602093845f960137010152565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b1561042d57565b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152602060248201527f414139372073686f756c642063616c6c2066726f6d20456e747279506f696e746044820152fdfea26469706673582212206423798798d408242e814ed5c031f1afcdccad1146c1c11fab88cce1fdaa4c4a64736f6c634300081c0033",
}

// EntryPoint is an auto generated Go binding around an Ethereum contract.
type EntryPoint struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *EntryPoint) GetABI() abi.ABI {
	return c.abi
}

// NewEntryPoint creates a new instance of EntryPoint.
func NewEntryPoint() *EntryPoint {
	parsed, err := EntryPointMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &EntryPoint{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *EntryPoint) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackAddStake is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0396cb60.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function addStake(uint32 unstakeDelaySec) payable returns()
func (entryPoint *EntryPoint) PackAddStake(unstakeDelaySec uint32) []byte {
	enc, err := entryPoint.abi.Pack("addStake", unstakeDelaySec)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAddStake is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0396cb60.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function addStake(uint32 unstakeDelaySec) payable returns()
func (entryPoint *EntryPoint) TryPackAddStake(unstakeDelaySec uint32) ([]byte, error) {
	return entryPoint.abi.Pack("addStake", unstakeDelaySec)
}

// PackBalanceOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x70a08231.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function balanceOf(address account) view returns(uint256)
func (entryPoint *EntryPoint) PackBalanceOf(account common.Address) []byte {
	enc, err := entryPoint.abi.Pack("balanceOf", account)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBalanceOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x70a08231.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function balanceOf(address account) view returns(uint256)
func (entryPoint *EntryPoint) TryPackBalanceOf(account common.Address) ([]byte, error) {
	return entryPoint.abi.Pack("balanceOf", account)
}

// UnpackBalanceOf is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x70a08231.
//
// Solidity: function balanceOf(address account) view returns(uint256)
func (entryPoint *EntryPoint) UnpackBalanceOf(data []byte) (*big.Int, error) {
	out, err := entryPoint.abi.Unpack("balanceOf", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackDelegateAndRevert is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x850aaf62.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function delegateAndRevert(address target, bytes data) returns()
func (entryPoint *EntryPoint) PackDelegateAndRevert(target common.Address, data []byte) []byte {
	enc, err := entryPoint.abi.Pack("delegateAndRevert", target, data)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDelegateAndRevert is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x850aaf62.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function delegateAndRevert(address target, bytes data) returns()
func (entryPoint *EntryPoint) TryPackDelegateAndRevert(target common.Address, data []byte) ([]byte, error) {
	return entryPoint.abi.Pack("delegateAndRevert", target, data)
}

// PackDepositTo is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb760faf9.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function depositTo(address account) payable returns()
func (entryPoint *EntryPoint) PackDepositTo(account common.Address) []byte {
	enc, err := entryPoint.abi.Pack("depositTo", account)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDepositTo is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb760faf9.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function depositTo(address account) payable returns()
func (entryPoint *EntryPoint) TryPackDepositTo(account common.Address) ([]byte, error) {
	return entryPoint.abi.Pack("depositTo", account)
}

// PackEip712Domain is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x84b0196e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (entryPoint *EntryPoint) PackEip712Domain() []byte {
	enc, err := entryPoint.abi.Pack("eip712Domain")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEip712Domain is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x84b0196e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (entryPoint *EntryPoint) TryPackEip712Domain() ([]byte, error) {
	return entryPoint.abi.Pack("eip712Domain")
}

// Eip712DomainOutput serves as a container for the return parameters of contract
// method Eip712Domain.
type Eip712DomainOutput struct {
	Fields            [1]byte
	Name              string
	Version           string
	ChainId           *big.Int
	VerifyingContract common.Address
	Salt              [32]byte
	Extensions        []*big.Int
}

// UnpackEip712Domain is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x84b0196e.
//
// Solidity: function eip712Domain() view returns(bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)
func (entryPoint *EntryPoint) UnpackEip712Domain(data []byte) (Eip712DomainOutput, error) {
	out, err := entryPoint.abi.Unpack("eip712Domain", data)
	outstruct := new(Eip712DomainOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Fields = *abi.ConvertType(out[0], new([1]byte)).(*[1]byte)
	outstruct.Name = *abi.ConvertType(out[1], new(string)).(*string)
	outstruct.Version = *abi.ConvertType(out[2], new(string)).(*string)
	outstruct.ChainId = abi.ConvertType(out[3], new(big.Int)).(*big.Int)
	outstruct.VerifyingContract = *abi.ConvertType(out[4], new(common.Address)).(*common.Address)
	outstruct.Salt = *abi.ConvertType(out[5], new([32]byte)).(*[32]byte)
	outstruct.Extensions = *abi.ConvertType(out[6], new([]*big.Int)).(*[]*big.Int)
	return *outstruct, nil
}

// PackGetDepositInfo is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5287ce12.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function getDepositInfo(address account) view returns((uint256,bool,uint112,uint32,uint48) info)
func (entryPoint *EntryPoint) PackGetDepositInfo(account common.Address) []byte {
	enc, err := entryPoint.abi.Pack("getDepositInfo", account)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackGetDepositInfo is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x5287ce12.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function getDepositInfo(address account) view returns((uint256,bool,uint112,uint32,uint48) info)
func (entryPoint *EntryPoint) TryPackGetDepositInfo(account common.Address) ([]byte, error) {
	return entryPoint.abi.Pack("getDepositInfo", account)
}

// UnpackGetDepositInfo is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x5287ce12.
//
// Solidity: function getDepositInfo(address account) view returns((uint256,bool,uint112,uint32,uint48) info)
func (entryPoint *EntryPoint) UnpackGetDepositInfo(data []byte) (IStakeManagerDepositInfo, error) {
	out, err := entryPoint.abi.Unpack("getDepositInfo", data)
	if err != nil {
		return *new(IStakeManagerDepositInfo), err
	}
	out0 := *abi.ConvertType(out[0], new(IStakeManagerDepositInfo)).(*IStakeManagerDepositInfo)
	return out0, nil
}

// PackGetDomainSeparatorV4 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x13c65a6e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function getDomainSeparatorV4() view returns(bytes32)
func (entryPoint *EntryPoint) PackGetDomainSeparatorV4() []byte {
	enc, err := entryPoint.abi.Pack("getDomainSeparatorV4")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackGetDomainSeparatorV4 is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x13c65a6e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function getDomainSeparatorV4() view returns(bytes32)
func (entryPoint *EntryPoint) TryPackGetDomainSeparatorV4() ([]byte, error) {
	return entryPoint.abi.Pack("getDomainSeparatorV4")
}

// UnpackGetDomainSeparatorV4 is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x13c65a6e.
//
// Solidity: function getDomainSeparatorV4() view returns(bytes32)
func (entryPoint *EntryPoint) UnpackGetDomainSeparatorV4(data []byte) ([32]byte, error) {
	out, err := entryPoint.abi.Unpack("getDomainSeparatorV4", data)
	if err != nil {
		return *new([32]byte), err
	}
	out0 := *abi.ConvertType(out[0], new([32]byte)).(*[32]byte)
	return out0, nil
}

// PackGetNonce is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x35567e1a.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function getNonce(address sender, uint192 key) view returns(uint256 nonce)
func (entryPoint *EntryPoint) PackGetNonce(sender common.Address, key *big.Int) []byte {
	enc, err := entryPoint.abi.Pack("getNonce", sender, key)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackGetNonce is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x35567e1a.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function getNonce(address sender, uint192 key) view returns(uint256 nonce)
func (entryPoint *EntryPoint) TryPackGetNonce(sender common.Address, key *big.Int) ([]byte, error) {
	return entryPoint.abi.Pack("getNonce", sender, key)
}

// UnpackGetNonce is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x35567e1a.
//
// Solidity: function getNonce(address sender, uint192 key) view returns(uint256 nonce)
func (entryPoint *EntryPoint) UnpackGetNonce(data []byte) (*big.Int, error) {
	out, err := entryPoint.abi.Unpack("getNonce", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackGetPackedUserOpTypeHash is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x154e58dc.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function getPackedUserOpTypeHash() pure returns(bytes32)
func (entryPoint *EntryPoint) PackGetPackedUserOpTypeHash() []byte {
	enc, err := entryPoint.abi.Pack("getPackedUserOpTypeHash")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackGetPackedUserOpTypeHash is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x154e58dc.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function getPackedUserOpTypeHash() pure returns(bytes32)
func (entryPoint *EntryPoint) TryPackGetPackedUserOpTypeHash() ([]byte, error) {
	return entryPoint.abi.Pack("getPackedUserOpTypeHash")
}

// UnpackGetPackedUserOpTypeHash is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x154e58dc.
//
// Solidity: function getPackedUserOpTypeHash() pure returns(bytes32)
func (entryPoint *EntryPoint) UnpackGetPackedUserOpTypeHash(data []byte) ([32]byte, error) {
	out, err := entryPoint.abi.Unpack("getPackedUserOpTypeHash", data)
	if err != nil {
		return *new([32]byte), err
	}
	out0 := *abi.ConvertType(out[0], new([32]byte)).(*[32]byte)
	return out0, nil
}

// PackGetSenderAddress is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9b249f69.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function getSenderAddress(bytes initCode) returns()
func (entryPoint *EntryPoint) PackGetSenderAddress(initCode []byte) []byte {
	enc, err := entryPoint.abi.Pack("getSenderAddress", initCode)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackGetSenderAddress is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9b249f69.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function getSenderAddress(bytes initCode) returns()
func (entryPoint *EntryPoint) TryPackGetSenderAddress(initCode []byte) ([]byte, error) {
	return entryPoint.abi.Pack("getSenderAddress", initCode)
}

// PackGetUserOpHash is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x22cdde4c.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function getUserOpHash((address,uint256,bytes,bytes,bytes32,uint256,bytes32,bytes,bytes) userOp) view returns(bytes32)
func (entryPoint *EntryPoint) PackGetUserOpHash(userOp PackedUserOperation) []byte {
	enc, err := entryPoint.abi.Pack("getUserOpHash", userOp)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackGetUserOpHash is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x22cdde4c.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function getUserOpHash((address,uint256,bytes,bytes,bytes32,uint256,bytes32,bytes,bytes) userOp) view returns(bytes32)
func (entryPoint *EntryPoint) TryPackGetUserOpHash(userOp PackedUserOperation) ([]byte, error) {
	return entryPoint.abi.Pack("getUserOpHash", userOp)
}

// UnpackGetUserOpHash is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x22cdde4c.
//
// Solidity: function getUserOpHash((address,uint256,bytes,bytes,bytes32,uint256,bytes32,bytes,bytes) userOp) view returns(bytes32)
func (entryPoint *EntryPoint) UnpackGetUserOpHash(data []byte) ([32]byte, error) {
	out, err := entryPoint.abi.Unpack("getUserOpHash", data)
	if err != nil {
		return *new([32]byte), err
	}
	out0 := *abi.ConvertType(out[0], new([32]byte)).(*[32]byte)
	return out0, nil
}

// PackHandleAggregatedOps is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdbed18e0.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function handleAggregatedOps(((address,uint256,bytes,bytes,bytes32,uint256,bytes32,bytes,bytes)[],address,bytes)[] opsPerAggregator, address beneficiary) returns()
func (entryPoint *EntryPoint) PackHandleAggregatedOps(opsPerAggregator []IEntryPointUserOpsPerAggregator, beneficiary common.Address) []byte {
	enc, err := entryPoint.abi.Pack("handleAggregatedOps", opsPerAggregator, beneficiary)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackHandleAggregatedOps is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdbed18e0.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function handleAggregatedOps(((address,uint256,bytes,bytes,bytes32,uint256,bytes32,bytes,bytes)[],address,bytes)[] opsPerAggregator, address beneficiary) returns()
func (entryPoint *EntryPoint) TryPackHandleAggregatedOps(opsPerAggregator []IEntryPointUserOpsPerAggregator, beneficiary common.Address) ([]byte, error) {
	return entryPoint.abi.Pack("handleAggregatedOps", opsPerAggregator, beneficiary)
}

// PackHandleOps is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x765e827f.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function handleOps((address,uint256,bytes,bytes,bytes32,uint256,bytes32,bytes,bytes)[] ops, address beneficiary) returns()
func (entryPoint *EntryPoint) PackHandleOps(ops []PackedUserOperation, beneficiary common.Address) []byte {
	enc, err := entryPoint.abi.Pack("handleOps", ops, beneficiary)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackHandleOps is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x765e827f.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function handleOps((address,uint256,bytes,bytes,bytes32,uint256,bytes32,bytes,bytes)[] ops, address beneficiary) returns()
func (entryPoint *EntryPoint) TryPackHandleOps(ops []PackedUserOperation, beneficiary common.Address) ([]byte, error) {
	return entryPoint.abi.Pack("handleOps", ops, beneficiary)
}

// PackIncrementNonce is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0bd28e3b.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function incrementNonce(uint192 key) returns()
func (entryPoint *EntryPoint) PackIncrementNonce(key *big.Int) []byte {
	enc, err := entryPoint.abi.Pack("incrementNonce", key)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackIncrementNonce is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0bd28e3b.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function incrementNonce(uint192 key) returns()
func (entryPoint *EntryPoint) TryPackIncrementNonce(key *big.Int) ([]byte, error) {
	return entryPoint.abi.Pack("incrementNonce", key)
}

// PackInnerHandleOp is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0042dc53.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function innerHandleOp(bytes callData, ((address,uint256,uint256,uint256,uint256,uint256,uint256,address,uint256,uint256),bytes32,uint256,uint256,uint256) opInfo, bytes context) returns(uint256 actualGasCost)
func (entryPoint *EntryPoint) PackInnerHandleOp(callData []byte, opInfo EntryPointUserOpInfo, context []byte) []byte {
	enc, err := entryPoint.abi.Pack("innerHandleOp", callData, opInfo, context)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackInnerHandleOp is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x0042dc53.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function innerHandleOp(bytes callData, ((address,uint256,uint256,uint256,uint256,uint256,uint256,address,uint256,uint256),bytes32,uint256,uint256,uint256) opInfo, bytes context) returns(uint256 actualGasCost)
func (entryPoint *EntryPoint) TryPackInnerHandleOp(callData []byte, opInfo EntryPointUserOpInfo, context []byte) ([]byte, error) {
	return entryPoint.abi.Pack("innerHandleOp", callData, opInfo, context)
}

// UnpackInnerHandleOp is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x0042dc53.
//
// Solidity: function innerHandleOp(bytes callData, ((address,uint256,uint256,uint256,uint256,uint256,uint256,address,uint256,uint256),bytes32,uint256,uint256,uint256) opInfo, bytes context) returns(uint256 actualGasCost)
func (entryPoint *EntryPoint) UnpackInnerHandleOp(data []byte) (*big.Int, error) {
	out, err := entryPoint.abi.Unpack("innerHandleOp", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackNonceSequenceNumber is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1b2e01b8.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function nonceSequenceNumber(address , uint192 ) view returns(uint256)
func (entryPoint *EntryPoint) PackNonceSequenceNumber(arg0 common.Address, arg1 *big.Int) []byte {
	enc, err := entryPoint.abi.Pack("nonceSequenceNumber", arg0, arg1)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackNonceSequenceNumber is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1b2e01b8.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function nonceSequenceNumber(address , uint192 ) view returns(uint256)
func (entryPoint *EntryPoint) TryPackNonceSequenceNumber(arg0 common.Address, arg1 *big.Int) ([]byte, error) {
	return entryPoint.abi.Pack("nonceSequenceNumber", arg0, arg1)
}

// UnpackNonceSequenceNumber is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x1b2e01b8.
//
// Solidity: function nonceSequenceNumber(address , uint192 ) view returns(uint256)
func (entryPoint *EntryPoint) UnpackNonceSequenceNumber(data []byte) (*big.Int, error) {
	out, err := entryPoint.abi.Unpack("nonceSequenceNumber", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackSenderCreator is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x09ccb880.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function senderCreator() view returns(address)
func (entryPoint *EntryPoint) PackSenderCreator() []byte {
	enc, err := entryPoint.abi.Pack("senderCreator")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSenderCreator is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x09ccb880.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function senderCreator() view returns(address)
func (entryPoint *EntryPoint) TryPackSenderCreator() ([]byte, error) {
	return entryPoint.abi.Pack("senderCreator")
}

// UnpackSenderCreator is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x09ccb880.
//
// Solidity: function senderCreator() view returns(address)
func (entryPoint *EntryPoint) UnpackSenderCreator(data []byte) (common.Address, error) {
	out, err := entryPoint.abi.Unpack("senderCreator", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackSupportsInterface is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x01ffc9a7.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function supportsInterface(bytes4 interfaceId) view returns(bool)
func (entryPoint *EntryPoint) PackSupportsInterface(interfaceId [4]byte) []byte {
	enc, err := entryPoint.abi.Pack("supportsInterface", interfaceId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSupportsInterface is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x01ffc9a7.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function supportsInterface(bytes4 interfaceId) view returns(bool)
func (entryPoint *EntryPoint) TryPackSupportsInterface(interfaceId [4]byte) ([]byte, error) {
	return entryPoint.abi.Pack("supportsInterface", interfaceId)
}

// UnpackSupportsInterface is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x01ffc9a7.
//
// Solidity: function supportsInterface(bytes4 interfaceId) view returns(bool)
func (entryPoint *EntryPoint) UnpackSupportsInterface(data []byte) (bool, error) {
	out, err := entryPoint.abi.Unpack("supportsInterface", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackUnlockStake is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbb9fe6bf.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function unlockStake() returns()
func (entryPoint *EntryPoint) PackUnlockStake() []byte {
	enc, err := entryPoint.abi.Pack("unlockStake")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackUnlockStake is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbb9fe6bf.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function unlockStake() returns()
func (entryPoint *EntryPoint) TryPackUnlockStake() ([]byte, error) {
	return entryPoint.abi.Pack("unlockStake")
}

// PackWithdrawStake is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc23a5cea.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function withdrawStake(address withdrawAddress) returns()
func (entryPoint *EntryPoint) PackWithdrawStake(withdrawAddress common.Address) []byte {
	enc, err := entryPoint.abi.Pack("withdrawStake", withdrawAddress)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackWithdrawStake is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xc23a5cea.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function withdrawStake(address withdrawAddress) returns()
func (entryPoint *EntryPoint) TryPackWithdrawStake(withdrawAddress common.Address) ([]byte, error) {
	return entryPoint.abi.Pack("withdrawStake", withdrawAddress)
}

// PackWithdrawTo is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x205c2878.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function withdrawTo(address withdrawAddress, uint256 withdrawAmount) returns()
func (entryPoint *EntryPoint) PackWithdrawTo(withdrawAddress common.Address, withdrawAmount *big.Int) []byte {
	enc, err := entryPoint.abi.Pack("withdrawTo", withdrawAddress, withdrawAmount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackWithdrawTo is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x205c2878.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function withdrawTo(address withdrawAddress, uint256 withdrawAmount) returns()
func (entryPoint *EntryPoint) TryPackWithdrawTo(withdrawAddress common.Address, withdrawAmount *big.Int) ([]byte, error) {
	return entryPoint.abi.Pack("withdrawTo", withdrawAddress, withdrawAmount)
}

// EntryPointAccountDeployed represents a AccountDeployed event raised by the EntryPoint contract.
type EntryPointAccountDeployed struct {
	UserOpHash [32]byte
	Sender     common.Address
	Factory    common.Address
	Paymaster  common.Address
	Raw        *types.Log // Blockchain specific contextual infos
}

const EntryPointAccountDeployedEventName = "AccountDeployed"

// ContractEventName returns the user-defined event name.
func (EntryPointAccountDeployed) ContractEventName() string {
	return EntryPointAccountDeployedEventName
}

// UnpackAccountDeployedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event AccountDeployed(bytes32 indexed userOpHash, address indexed sender, address factory, address paymaster)
func (entryPoint *EntryPoint) UnpackAccountDeployedEvent(log *types.Log) (*EntryPointAccountDeployed, error) {
	event := "AccountDeployed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != entryPoint.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EntryPointAccountDeployed)
	if len(log.Data) > 0 {
		if err := entryPoint.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range entryPoint.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// EntryPointBeforeExecution represents a BeforeExecution event raised by the EntryPoint contract.
type EntryPointBeforeExecution struct {
	Raw *types.Log // Blockchain specific contextual infos
}

const EntryPointBeforeExecutionEventName = "BeforeExecution"

// ContractEventName returns the user-defined event name.
func (EntryPointBeforeExecution) ContractEventName() string {
	return EntryPointBeforeExecutionEventName
}

// UnpackBeforeExecutionEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event BeforeExecution()
func (entryPoint *EntryPoint) UnpackBeforeExecutionEvent(log *types.Log) (*EntryPointBeforeExecution, error) {
	event := "BeforeExecution"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != entryPoint.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EntryPointBeforeExecution)
	if len(log.Data) > 0 {
		if err := entryPoint.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range entryPoint.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// EntryPointDeposited represents a Deposited event raised by the EntryPoint contract.
type EntryPointDeposited struct {
	Account      common.Address
	TotalDeposit *big.Int
	Raw          *types.Log // Blockchain specific contextual infos
}

const EntryPointDepositedEventName = "Deposited"

// ContractEventName returns the user-defined event name.
func (EntryPointDeposited) ContractEventName() string {
	return EntryPointDepositedEventName
}

// UnpackDepositedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Deposited(address indexed account, uint256 totalDeposit)
func (entryPoint *EntryPoint) UnpackDepositedEvent(log *types.Log) (*EntryPointDeposited, error) {
	event := "Deposited"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != entryPoint.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EntryPointDeposited)
	if len(log.Data) > 0 {
		if err := entryPoint.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range entryPoint.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// EntryPointEIP712DomainChanged represents a EIP712DomainChanged event raised by the EntryPoint contract.
type EntryPointEIP712DomainChanged struct {
	Raw *types.Log // Blockchain specific contextual infos
}

const EntryPointEIP712DomainChangedEventName = "EIP712DomainChanged"

// ContractEventName returns the user-defined event name.
func (EntryPointEIP712DomainChanged) ContractEventName() string {
	return EntryPointEIP712DomainChangedEventName
}

// UnpackEIP712DomainChangedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event EIP712DomainChanged()
func (entryPoint *EntryPoint) UnpackEIP712DomainChangedEvent(log *types.Log) (*EntryPointEIP712DomainChanged, error) {
	event := "EIP712DomainChanged"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != entryPoint.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EntryPointEIP712DomainChanged)
	if len(log.Data) > 0 {
		if err := entryPoint.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range entryPoint.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// EntryPointPostOpRevertReason represents a PostOpRevertReason event raised by the EntryPoint contract.
type EntryPointPostOpRevertReason struct {
	UserOpHash   [32]byte
	Sender       common.Address
	Nonce        *big.Int
	RevertReason []byte
	Raw          *types.Log // Blockchain specific contextual infos
}

const EntryPointPostOpRevertReasonEventName = "PostOpRevertReason"

// ContractEventName returns the user-defined event name.
func (EntryPointPostOpRevertReason) ContractEventName() string {
	return EntryPointPostOpRevertReasonEventName
}

// UnpackPostOpRevertReasonEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event PostOpRevertReason(bytes32 indexed userOpHash, address indexed sender, uint256 nonce, bytes revertReason)
func (entryPoint *EntryPoint) UnpackPostOpRevertReasonEvent(log *types.Log) (*EntryPointPostOpRevertReason, error) {
	event := "PostOpRevertReason"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != entryPoint.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EntryPointPostOpRevertReason)
	if len(log.Data) > 0 {
		if err := entryPoint.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range entryPoint.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// EntryPointSignatureAggregatorChanged represents a SignatureAggregatorChanged event raised by the EntryPoint contract.
type EntryPointSignatureAggregatorChanged struct {
	Aggregator common.Address
	Raw        *types.Log // Blockchain specific contextual infos
}

const EntryPointSignatureAggregatorChangedEventName = "SignatureAggregatorChanged"

// ContractEventName returns the user-defined event name.
func (EntryPointSignatureAggregatorChanged) ContractEventName() string {
	return EntryPointSignatureAggregatorChangedEventName
}

// UnpackSignatureAggregatorChangedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event SignatureAggregatorChanged(address indexed aggregator)
func (entryPoint *EntryPoint) UnpackSignatureAggregatorChangedEvent(log *types.Log) (*EntryPointSignatureAggregatorChanged, error) {
	event := "SignatureAggregatorChanged"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != entryPoint.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EntryPointSignatureAggregatorChanged)
	if len(log.Data) > 0 {
		if err := entryPoint.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range entryPoint.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// EntryPointStakeLocked represents a StakeLocked event raised by the EntryPoint contract.
type EntryPointStakeLocked struct {
	Account         common.Address
	TotalStaked     *big.Int
	UnstakeDelaySec *big.Int
	Raw             *types.Log // Blockchain specific contextual infos
}

const EntryPointStakeLockedEventName = "StakeLocked"

// ContractEventName returns the user-defined event name.
func (EntryPointStakeLocked) ContractEventName() string {
	return EntryPointStakeLockedEventName
}

// UnpackStakeLockedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event StakeLocked(address indexed account, uint256 totalStaked, uint256 unstakeDelaySec)
func (entryPoint *EntryPoint) UnpackStakeLockedEvent(log *types.Log) (*EntryPointStakeLocked, error) {
	event := "StakeLocked"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != entryPoint.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EntryPointStakeLocked)
	if len(log.Data) > 0 {
		if err := entryPoint.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range entryPoint.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// EntryPointStakeUnlocked represents a StakeUnlocked event raised by the EntryPoint contract.
type EntryPointStakeUnlocked struct {
	Account      common.Address
	WithdrawTime *big.Int
	Raw          *types.Log // Blockchain specific contextual infos
}

const EntryPointStakeUnlockedEventName = "StakeUnlocked"

// ContractEventName returns the user-defined event name.
func (EntryPointStakeUnlocked) ContractEventName() string {
	return EntryPointStakeUnlockedEventName
}

// UnpackStakeUnlockedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event StakeUnlocked(address indexed account, uint256 withdrawTime)
func (entryPoint *EntryPoint) UnpackStakeUnlockedEvent(log *types.Log) (*EntryPointStakeUnlocked, error) {
	event := "StakeUnlocked"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != entryPoint.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EntryPointStakeUnlocked)
	if len(log.Data) > 0 {
		if err := entryPoint.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range entryPoint.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// EntryPointStakeWithdrawn represents a StakeWithdrawn event raised by the EntryPoint contract.
type EntryPointStakeWithdrawn struct {
	Account         common.Address
	WithdrawAddress common.Address
	Amount          *big.Int
	Raw             *types.Log // Blockchain specific contextual infos
}

const EntryPointStakeWithdrawnEventName = "StakeWithdrawn"

// ContractEventName returns the user-defined event name.
func (EntryPointStakeWithdrawn) ContractEventName() string {
	return EntryPointStakeWithdrawnEventName
}

// UnpackStakeWithdrawnEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event StakeWithdrawn(address indexed account, address withdrawAddress, uint256 amount)
func (entryPoint *EntryPoint) UnpackStakeWithdrawnEvent(log *types.Log) (*EntryPointStakeWithdrawn, error) {
	event := "StakeWithdrawn"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != entryPoint.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EntryPointStakeWithdrawn)
	if len(log.Data) > 0 {
		if err := entryPoint.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range entryPoint.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// EntryPointUserOperationEvent represents a UserOperationEvent event raised by the EntryPoint contract.
type EntryPointUserOperationEvent struct {
	UserOpHash    [32]byte
	Sender        common.Address
	Paymaster     common.Address
	Nonce         *big.Int
	Success       bool
	ActualGasCost *big.Int
	ActualGasUsed *big.Int
	Raw           *types.Log // Blockchain specific contextual infos
}

const EntryPointUserOperationEventEventName = "UserOperationEvent"

// ContractEventName returns the user-defined event name.
func (EntryPointUserOperationEvent) ContractEventName() string {
	return EntryPointUserOperationEventEventName
}

// UnpackUserOperationEventEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event UserOperationEvent(bytes32 indexed userOpHash, address indexed sender, address indexed paymaster, uint256 nonce, bool success, uint256 actualGasCost, uint256 actualGasUsed)
func (entryPoint *EntryPoint) UnpackUserOperationEventEvent(log *types.Log) (*EntryPointUserOperationEvent, error) {
	event := "UserOperationEvent"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != entryPoint.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EntryPointUserOperationEvent)
	if len(log.Data) > 0 {
		if err := entryPoint.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range entryPoint.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// EntryPointUserOperationPrefundTooLow represents a UserOperationPrefundTooLow event raised by the EntryPoint contract.
type EntryPointUserOperationPrefundTooLow struct {
	UserOpHash [32]byte
	Sender     common.Address
	Nonce      *big.Int
	Raw        *types.Log // Blockchain specific contextual infos
}

const EntryPointUserOperationPrefundTooLowEventName = "UserOperationPrefundTooLow"

// ContractEventName returns the user-defined event name.
func (EntryPointUserOperationPrefundTooLow) ContractEventName() string {
	return EntryPointUserOperationPrefundTooLowEventName
}

// UnpackUserOperationPrefundTooLowEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event UserOperationPrefundTooLow(bytes32 indexed userOpHash, address indexed sender, uint256 nonce)
func (entryPoint *EntryPoint) UnpackUserOperationPrefundTooLowEvent(log *types.Log) (*EntryPointUserOperationPrefundTooLow, error) {
	event := "UserOperationPrefundTooLow"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != entryPoint.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EntryPointUserOperationPrefundTooLow)
	if len(log.Data) > 0 {
		if err := entryPoint.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range entryPoint.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// EntryPointUserOperationRevertReason represents a UserOperationRevertReason event raised by the EntryPoint contract.
type EntryPointUserOperationRevertReason struct {
	UserOpHash   [32]byte
	Sender       common.Address
	Nonce        *big.Int
	RevertReason []byte
	Raw          *types.Log // Blockchain specific contextual infos
}

const EntryPointUserOperationRevertReasonEventName = "UserOperationRevertReason"

// ContractEventName returns the user-defined event name.
func (EntryPointUserOperationRevertReason) ContractEventName() string {
	return EntryPointUserOperationRevertReasonEventName
}

// UnpackUserOperationRevertReasonEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event UserOperationRevertReason(bytes32 indexed userOpHash, address indexed sender, uint256 nonce, bytes revertReason)
func (entryPoint *EntryPoint) UnpackUserOperationRevertReasonEvent(log *types.Log) (*EntryPointUserOperationRevertReason, error) {
	event := "UserOperationRevertReason"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != entryPoint.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EntryPointUserOperationRevertReason)
	if len(log.Data) > 0 {
		if err := entryPoint.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range entryPoint.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// EntryPointWithdrawn represents a Withdrawn event raised by the EntryPoint contract.
type EntryPointWithdrawn struct {
	Account         common.Address
	WithdrawAddress common.Address
	Amount          *big.Int
	Raw             *types.Log // Blockchain specific contextual infos
}

const EntryPointWithdrawnEventName = "Withdrawn"

// ContractEventName returns the user-defined event name.
func (EntryPointWithdrawn) ContractEventName() string {
	return EntryPointWithdrawnEventName
}

// UnpackWithdrawnEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Withdrawn(address indexed account, address withdrawAddress, uint256 amount)
func (entryPoint *EntryPoint) UnpackWithdrawnEvent(log *types.Log) (*EntryPointWithdrawn, error) {
	event := "Withdrawn"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != entryPoint.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(EntryPointWithdrawn)
	if len(log.Data) > 0 {
		if err := entryPoint.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range entryPoint.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (entryPoint *EntryPoint) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], entryPoint.abi.Errors["DelegateAndRevert"].ID.Bytes()[:4]) {
		return entryPoint.UnpackDelegateAndRevertError(raw[4:])
	}
	if bytes.Equal(raw[:4], entryPoint.abi.Errors["FailedOp"].ID.Bytes()[:4]) {
		return entryPoint.UnpackFailedOpError(raw[4:])
	}
	if bytes.Equal(raw[:4], entryPoint.abi.Errors["FailedOpWithRevert"].ID.Bytes()[:4]) {
		return entryPoint.UnpackFailedOpWithRevertError(raw[4:])
	}
	if bytes.Equal(raw[:4], entryPoint.abi.Errors["InvalidShortString"].ID.Bytes()[:4]) {
		return entryPoint.UnpackInvalidShortStringError(raw[4:])
	}
	if bytes.Equal(raw[:4], entryPoint.abi.Errors["PostOpReverted"].ID.Bytes()[:4]) {
		return entryPoint.UnpackPostOpRevertedError(raw[4:])
	}
	if bytes.Equal(raw[:4], entryPoint.abi.Errors["ReentrancyGuardReentrantCall"].ID.Bytes()[:4]) {
		return entryPoint.UnpackReentrancyGuardReentrantCallError(raw[4:])
	}
	if bytes.Equal(raw[:4], entryPoint.abi.Errors["SenderAddressResult"].ID.Bytes()[:4]) {
		return entryPoint.UnpackSenderAddressResultError(raw[4:])
	}
	if bytes.Equal(raw[:4], entryPoint.abi.Errors["SignatureValidationFailed"].ID.Bytes()[:4]) {
		return entryPoint.UnpackSignatureValidationFailedError(raw[4:])
	}
	if bytes.Equal(raw[:4], entryPoint.abi.Errors["StringTooLong"].ID.Bytes()[:4]) {
		return entryPoint.UnpackStringTooLongError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// EntryPointDelegateAndRevert represents a DelegateAndRevert error raised by the EntryPoint contract.
type EntryPointDelegateAndRevert struct {
	Success bool
	Ret     []byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error DelegateAndRevert(bool success, bytes ret)
func EntryPointDelegateAndRevertErrorID() common.Hash {
	return common.HexToHash("0x9941055444a6b8379a4c66beac4880d5e96ca9c2fff188903cb0bc945a4dae05")
}

// UnpackDelegateAndRevertError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error DelegateAndRevert(bool success, bytes ret)
func (entryPoint *EntryPoint) UnpackDelegateAndRevertError(raw []byte) (*EntryPointDelegateAndRevert, error) {
	out := new(EntryPointDelegateAndRevert)
	if err := entryPoint.abi.UnpackIntoInterface(out, "DelegateAndRevert", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// EntryPointFailedOp represents a FailedOp error raised by the EntryPoint contract.
type EntryPointFailedOp struct {
	OpIndex *big.Int
	Reason  string
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error FailedOp(uint256 opIndex, string reason)
func EntryPointFailedOpErrorID() common.Hash {
	return common.HexToHash("0x220266b6eadfd2488e398d00abc1c765e1f119da6226c1b55ec9cc0186560475")
}

// UnpackFailedOpError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error FailedOp(uint256 opIndex, string reason)
func (entryPoint *EntryPoint) UnpackFailedOpError(raw []byte) (*EntryPointFailedOp, error) {
	out := new(EntryPointFailedOp)
	if err := entryPoint.abi.UnpackIntoInterface(out, "FailedOp", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// EntryPointFailedOpWithRevert represents a FailedOpWithRevert error raised by the EntryPoint contract.
type EntryPointFailedOpWithRevert struct {
	OpIndex *big.Int
	Reason  string
	Inner   []byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error FailedOpWithRevert(uint256 opIndex, string reason, bytes inner)
func EntryPointFailedOpWithRevertErrorID() common.Hash {
	return common.HexToHash("0x65c8fd4dd32f2bb83f7d57728e1afa231e9956aaf4bdeea76c78b967426acb8c")
}

// UnpackFailedOpWithRevertError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error FailedOpWithRevert(uint256 opIndex, string reason, bytes inner)
func (entryPoint *EntryPoint) UnpackFailedOpWithRevertError(raw []byte) (*EntryPointFailedOpWithRevert, error) {
	out := new(EntryPointFailedOpWithRevert)
	if err := entryPoint.abi.UnpackIntoInterface(out, "FailedOpWithRevert", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// EntryPointInvalidShortString represents a InvalidShortString error raised by the EntryPoint contract.
type EntryPointInvalidShortString struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error InvalidShortString()
func EntryPointInvalidShortStringErrorID() common.Hash {
	return common.HexToHash("0xb3512b0c6163e5f0bafab72bb631b9d58cd7a731b082f910338aa21c83d5c274")
}

// UnpackInvalidShortStringError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error InvalidShortString()
func (entryPoint *EntryPoint) UnpackInvalidShortStringError(raw []byte) (*EntryPointInvalidShortString, error) {
	out := new(EntryPointInvalidShortString)
	if err := entryPoint.abi.UnpackIntoInterface(out, "InvalidShortString", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// EntryPointPostOpReverted represents a PostOpReverted error raised by the EntryPoint contract.
type EntryPointPostOpReverted struct {
	ReturnData []byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error PostOpReverted(bytes returnData)
func EntryPointPostOpRevertedErrorID() common.Hash {
	return common.HexToHash("0xad7954bcae0d69c56f2323097b645bc6b6033c9f3777375271d77a608fc206ae")
}

// UnpackPostOpRevertedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error PostOpReverted(bytes returnData)
func (entryPoint *EntryPoint) UnpackPostOpRevertedError(raw []byte) (*EntryPointPostOpReverted, error) {
	out := new(EntryPointPostOpReverted)
	if err := entryPoint.abi.UnpackIntoInterface(out, "PostOpReverted", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// EntryPointReentrancyGuardReentrantCall represents a ReentrancyGuardReentrantCall error raised by the EntryPoint contract.
type EntryPointReentrancyGuardReentrantCall struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ReentrancyGuardReentrantCall()
func EntryPointReentrancyGuardReentrantCallErrorID() common.Hash {
	return common.HexToHash("0x3ee5aeb571de7fc460830b4d0017439a1ca56fb0bc39062227ade4fe4a24c1ca")
}

// UnpackReentrancyGuardReentrantCallError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ReentrancyGuardReentrantCall()
func (entryPoint *EntryPoint) UnpackReentrancyGuardReentrantCallError(raw []byte) (*EntryPointReentrancyGuardReentrantCall, error) {
	out := new(EntryPointReentrancyGuardReentrantCall)
	if err := entryPoint.abi.UnpackIntoInterface(out, "ReentrancyGuardReentrantCall", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// EntryPointSenderAddressResult represents a SenderAddressResult error raised by the EntryPoint contract.
type EntryPointSenderAddressResult struct {
	Sender common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error SenderAddressResult(address sender)
func EntryPointSenderAddressResultErrorID() common.Hash {
	return common.HexToHash("0x6ca7b806055bb56d141e3a30604d4c6540fe6f010574d1b40dfd951da77b956d")
}

// UnpackSenderAddressResultError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error SenderAddressResult(address sender)
func (entryPoint *EntryPoint) UnpackSenderAddressResultError(raw []byte) (*EntryPointSenderAddressResult, error) {
	out := new(EntryPointSenderAddressResult)
	if err := entryPoint.abi.UnpackIntoInterface(out, "SenderAddressResult", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// EntryPointSignatureValidationFailed represents a SignatureValidationFailed error raised by the EntryPoint contract.
type EntryPointSignatureValidationFailed struct {
	Aggregator common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error SignatureValidationFailed(address aggregator)
func EntryPointSignatureValidationFailedErrorID() common.Hash {
	return common.HexToHash("0x86a9f750e187f100e9e8a18befbbf44e6f512d6f78cfe16a061541aaaad52523")
}

// UnpackSignatureValidationFailedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error SignatureValidationFailed(address aggregator)
func (entryPoint *EntryPoint) UnpackSignatureValidationFailedError(raw []byte) (*EntryPointSignatureValidationFailed, error) {
	out := new(EntryPointSignatureValidationFailed)
	if err := entryPoint.abi.UnpackIntoInterface(out, "SignatureValidationFailed", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// EntryPointStringTooLong represents a StringTooLong error raised by the EntryPoint contract.
type EntryPointStringTooLong struct {
	Str string
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error StringTooLong(string str)
func EntryPointStringTooLongErrorID() common.Hash {
	return common.HexToHash("0x305a27a93f8e33b7392df0a0f91d6fc63847395853c45991eec52dbf24d72381")
}

// UnpackStringTooLongError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error StringTooLong(string str)
func (entryPoint *EntryPoint) UnpackStringTooLongError(raw []byte) (*EntryPointStringTooLong, error) {
	out := new(EntryPointStringTooLong)
	if err := entryPoint.abi.UnpackIntoInterface(out, "StringTooLong", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// LaneAccountMetaData contains all meta data concerning the LaneAccount contract.
var LaneAccountMetaData = bind.MetaData{
	ABI: "[{\"type\":\"fallback\",\"stateMutability\":\"payable\"},{\"type\":\"receive\",\"stateMutability\":\"payable\"},{\"type\":\"function\",\"name\":\"ADMIN_LANE\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint192\",\"internalType\":\"uint192\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"entryPoint\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"address\",\"internalType\":\"contractIEntryPoint\"}],\"stateMutability\":\"pure\"},{\"type\":\"function\",\"name\":\"execute\",\"inputs\":[{\"name\":\"target\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"value\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"data\",\"type\":\"bytes\",\"internalType\":\"bytes\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"executeAtomic\",\"inputs\":[{\"name\":\"steps\",\"type\":\"bytes\",\"internalType\":\"bytes\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"executeBatch\",\"inputs\":[{\"name\":\"calls\",\"type\":\"tuple[]\",\"internalType\":\"structBaseAccount.Call[]\",\"components\":[{\"name\":\"target\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"value\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"data\",\"type\":\"bytes\",\"internalType\":\"bytes\"}]}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"executeMeasured\",\"inputs\":[{\"name\":\"token\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"balanceQuery\",\"type\":\"bytes\",\"internalType\":\"bytes\"},{\"name\":\"transfer\",\"type\":\"bytes\",\"internalType\":\"bytes\"},{\"name\":\"needsTrue\",\"type\":\"bool\",\"internalType\":\"bool\"},{\"name\":\"least\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[{\"name\":\"received\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"getNonce\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"isValidSignature\",\"inputs\":[{\"name\":\"hash\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"signature\",\"type\":\"bytes\",\"internalType\":\"bytes\"}],\"outputs\":[{\"name\":\"magicValue\",\"type\":\"bytes4\",\"internalType\":\"bytes4\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"onERC1155BatchReceived\",\"inputs\":[{\"name\":\"\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"\",\"type\":\"uint256[]\",\"internalType\":\"uint256[]\"},{\"name\":\"\",\"type\":\"uint256[]\",\"internalType\":\"uint256[]\"},{\"name\":\"\",\"type\":\"bytes\",\"internalType\":\"bytes\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bytes4\",\"internalType\":\"bytes4\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"onERC1155Received\",\"inputs\":[{\"name\":\"\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"\",\"type\":\"bytes\",\"internalType\":\"bytes\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bytes4\",\"internalType\":\"bytes4\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"onERC721Received\",\"inputs\":[{\"name\":\"\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"\",\"type\":\"bytes\",\"internalType\":\"bytes\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bytes4\",\"internalType\":\"bytes4\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"runPack\",\"inputs\":[{\"name\":\"pack\",\"type\":\"bytes\",\"internalType\":\"bytes\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"sequences\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"first\",\"type\":\"uint192\",\"internalType\":\"uint192\"},{\"name\":\"count\",\"type\":\"uint192\",\"internalType\":\"uint192\"}],\"outputs\":[{\"name\":\"next\",\"type\":\"uint64[]\",\"internalType\":\"uint64[]\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"simulatePack\",\"inputs\":[{\"name\":\"pack\",\"type\":\"bytes\",\"internalType\":\"bytes\"},{\"name\":\"terms\",\"type\":\"tuple\",\"internalType\":\"structPackSimulator.Terms\",\"components\":[{\"name\":\"ample\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"firstShare\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"laterShare\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"harmlessExcess\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"reportSize\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"separately\",\"type\":\"bool\",\"internalType\":\"bool\"}]}],\"outputs\":[{\"name\":\"report\",\"type\":\"bytes\",\"internalType\":\"bytes\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"supportsInterface\",\"inputs\":[{\"name\":\"id\",\"type\":\"bytes4\",\"internalType\":\"bytes4\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"pure\"},{\"type\":\"function\",\"name\":\"tryCall\",\"inputs\":[{\"name\":\"given\",\"type\":\"tuple\",\"internalType\":\"structEntry\",\"components\":[{\"name\":\"flags\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"allowance\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"target\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"value\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"deadline\",\"type\":\"uint256\",\"internalType\":\"uint256\"}]},{\"name\":\"data\",\"type\":\"bytes\",\"internalType\":\"bytes\"},{\"name\":\"budget\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"keep\",\"type\":\"uint8\",\"internalType\":\"enumPackSimulator.Keep\"},{\"name\":\"expected\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"}],\"outputs\":[{\"name\":\"trial\",\"type\":\"tuple\",\"internalType\":\"structPackSimulator.Trial\",\"components\":[{\"name\":\"outcome\",\"type\":\"uint8\",\"internalType\":\"enumOutcome\"},{\"name\":\"gasUsed\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"output\",\"type\":\"bytes\",\"internalType\":\"bytes\"}]}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"validateUserOp\",\"inputs\":[{\"name\":\"userOp\",\"type\":\"tuple\",\"internalType\":\"structPackedUserOperation\",\"components\":[{\"name\":\"sender\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"nonce\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"initCode\",\"type\":\"bytes\",\"internalType\":\"bytes\"},{\"name\":\"callData\",\"type\":\"bytes\",\"internalType\":\"bytes\"},{\"name\":\"accountGasLimits\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"preVerificationGas\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"gasFees\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"paymasterAndData\",\"type\":\"bytes\",\"internalType\":\"bytes\"},{\"name\":\"signature\",\"type\":\"bytes\",\"internalType\":\"bytes\"}]},{\"name\":\"userOpHash\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"},{\"name\":\"missingAccountFunds\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[{\"name\":\"validationData\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"writer\",\"inputs\":[],\"outputs\":[{\"name\":\"word\",\"type\":\"bytes16\",\"internalType\":\"bytes16\"},{\"name\":\"tally\",\"type\":\"uint64\",\"internalType\":\"uint64\"},{\"name\":\"since\",\"type\":\"uint64\",\"internalType\":\"uint64\"}],\"stateMutability\":\"view\"},{\"type\":\"event\",\"name\":\"CallEnded\",\"inputs\":[{\"name\":\"position\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"},{\"name\":\"gasUsed\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"},{\"name\":\"outputSize\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"},{\"name\":\"output\",\"type\":\"bytes\",\"indexed\":false,\"internalType\":\"bytes\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"CallFailed\",\"inputs\":[{\"name\":\"position\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"},{\"name\":\"outcome\",\"type\":\"uint8\",\"indexed\":false,\"internalType\":\"enumOutcome\"},{\"name\":\"output\",\"type\":\"bytes\",\"indexed\":false,\"internalType\":\"bytes\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"CallStarted\",\"inputs\":[],\"anonymous\":false},{\"type\":\"event\",\"name\":\"NotTheWriter\",\"inputs\":[{\"name\":\"writer\",\"type\":\"bytes16\",\"indexed\":false,\"internalType\":\"bytes16\"},{\"name\":\"tally\",\"type\":\"uint64\",\"indexed\":false,\"internalType\":\"uint64\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"PackExecuted\",\"inputs\":[{\"name\":\"ran\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"},{\"name\":\"failed\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"WriterChanged\",\"inputs\":[{\"name\":\"writer\",\"type\":\"bytes16\",\"indexed\":false,\"internalType\":\"bytes16\"},{\"name\":\"former\",\"type\":\"bytes16\",\"indexed\":false,\"internalType\":\"bytes16\"},{\"name\":\"tally\",\"type\":\"uint64\",\"indexed\":false,\"internalType\":\"uint64\"},{\"name\":\"formerSince\",\"type\":\"uint64\",\"indexed\":false,\"internalType\":\"uint64\"}],\"anonymous\":false},{\"type\":\"error\",\"name\":\"BalanceUnreadable\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"DeliveredShort\",\"inputs\":[{\"name\":\"received\",\"type\":\"uint256\",\"internalType\":\"uint256\"}]},{\"type\":\"error\",\"name\":\"ECDSAInvalidSignature\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"ECDSAInvalidSignatureLength\",\"inputs\":[{\"name\":\"length\",\"type\":\"uint256\",\"internalType\":\"uint256\"}]},{\"type\":\"error\",\"name\":\"ECDSAInvalidSignatureS\",\"inputs\":[{\"name\":\"s\",\"type\":\"bytes32\",\"internalType\":\"bytes32\"}]},{\"type\":\"error\",\"name\":\"ExecuteError\",\"inputs\":[{\"name\":\"index\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"error\",\"type\":\"bytes\",\"internalType\":\"bytes\"}]},{\"type\":\"error\",\"name\":\"LaneZeroReserved\",\"inputs\":[]},{\"type\":\"error\",\"name\":\"MalformedPack\",\"inputs\":[{\"name\":\"offset\",\"type\":\"uint256\",\"internalType\":\"uint256\"}]},{\"type\":\"error\",\"name\":\"StepFailed\",\"inputs\":[{\"name\":\"position\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"outcome\",\"type\":\"uint8\",\"internalType\":\"enumOutcome\"},{\"name\":\"output\",\"type\":\"bytes\",\"internalType\":\"bytes\"}]},{\"type\":\"error\",\"name\":\"TokenReturnedFalse\",\"inputs\":[]}]",
	ID:  "LaneAccount",
	Bin: "0x60808060405234601557613d2d908161001a8239f35b5f80fdfe6080806040526004361015610011575b005b5f3560e01c90816301ffc9a71461153557508063150b7a02146114a95780631626ba7e146113ba57806319822f7c1461121657806331242b68146111be57806334fcd5be1461104a578063453a2abc14610fc8578063602694e914610f7857806397876d0714610dd35780639d0f6f6c14610987578063b0d691fe1461093b578063b61d27f6146108a6578063bc197c81146107d8578063ca22f20e146104fa578063cc4f9a77146102ce578063d087d288146101fb578063efc9764d1461016f5763f23a6e61146100df57005b3461016b5760a07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b57610116611684565b5061011f6116a7565b5060843567ffffffffffffffff811161016b576101409036906004016117cf565b5060206040517ff23a6e61000000000000000000000000000000000000000000000000000000008152f35b5f80fd5b3461016b577ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601610120811261016b5760a01361016b5760a43567ffffffffffffffff811161016b576101c79036906004016117ed565b9060e43591600483101561016b576101f7926101eb92610104359260c43591611eec565b604051918291826118e0565b0390f35b3461016b575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b576040517f35567e1a0000000000000000000000000000000000000000000000000000000081523060048201525f6024820152602081604481734337084d9e255ff0702461cf8895ce9e3b5ff1085afa80156102c3575f90610290575b602090604051908152f35b506020813d6020116102bb575b816102aa6020938361171e565b8101031261016b5760209051610285565b3d915061029d565b6040513d5f823e3d90fd5b3461016b5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b5760043567ffffffffffffffff811161016b5761031d9036906004016117ed565b90610326612158565b61032e611913565b9160208301915f916060850191835b82851061034657005b84820180358060f81c9160d083166104ce57828a5260d882901c63ffffffff1689526008880160018416156104ab57506008013560601c60408a0152601c8701915b5f875260028116610497575b600416610480575b60c01c62ffffff1681019584871161045557506103be866103c6928686612607565b5a918a612971565b50600681101561042857806103e457506103df90611e72565b61033d565b906104246103f2838a612a1d565b6040519384937f75dc442000000000000000000000000000000000000000000000000000000000855260048501611e9f565b0390fd5b7f4e487b71000000000000000000000000000000000000000000000000000000005f52602160045260245ffd5b7fb90d845d000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b8382013560c01c60808a015260089091019061039c565b8483013560801c8752601090920191610394565b92905073ffffffffffffffffffffffffffffffffffffffff60408b015116610388575b877fb90d845d000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b3461016b5760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b57610531611684565b60243577ffffffffffffffffffffffffffffffffffffffffffffffff811680910361016b576044359177ffffffffffffffffffffffffffffffffffffffffffffffff831680930361016b57906105868361185e565b92610594604051948561171e565b8084526105a08161185e565b917fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe060208601930136843773ffffffffffffffffffffffffffffffffffffffff5f9416935b77ffffffffffffffffffffffffffffffffffffffffffffffff81168381101561078a578083019077ffffffffffffffffffffffffffffffffffffffffffffffff821161075d5777ffffffffffffffffffffffffffffffffffffffffffffffff604051927f35567e1a000000000000000000000000000000000000000000000000000000008452886004850152166024830152602082604481734337084d9e255ff0702461cf8895ce9e3b5ff1085afa9182156102c3575f9261072a575b50875111156106fd5767ffffffffffffffff16600582901b781fffffffffffffffffffffffffffffffffffffffffffffffe01687016020015260010177ffffffffffffffffffffffffffffffffffffffffffffffff166105e5565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52603260045260245ffd5b9091506020813d8211610755575b816107456020938361171e565b8101031261016b575190886106a2565b3d9150610738565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601160045260245ffd5b8487604051918291602083019060208452518091526040830191905f5b8181106107b5575050500390f35b825167ffffffffffffffff168452859450602093840193909201916001016107a7565b3461016b5760a07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b5761080f611684565b506108186116a7565b5060443567ffffffffffffffff811161016b57610839903690600401611876565b5060643567ffffffffffffffff811161016b5761085a903690600401611876565b5060843567ffffffffffffffff811161016b5761087b9036906004016117cf565b5060206040517fbc197c81000000000000000000000000000000000000000000000000000000008152f35b3461016b5760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b576108dd611684565b6044359067ffffffffffffffff821161016b575f61091781926109048536906004016117ed565b929061090e612158565b5a933691611799565b916020835193019160243591f11561092b57005b61093361287f565b602081519101fd5b3461016b575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b576020604051734337084d9e255ff0702461cf8895ce9e3b5ff1088152f35b3461016b5760e07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b5760043567ffffffffffffffff811161016b576109d69036906004016117ed565b9060c07fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffdc36011261016b57610a09612158565b610a1382826121e4565b91909160a43590610a2382611e16565b935a60405191610a32836116e6565b825260405160c0810181811067ffffffffffffffff821117610da65760405260243581526044356020820152606435604082015260843594856060830152608082015260c435801515810361016b5760a0820152602083015260408201526060810192600184525f5d610aa3611913565b915f9460405197602085019160608601925b828510610ad6575b888a52604051602080825281906101f79082018d61181b565b84820180358060f81c91604083166104ce57828a5260d882901c63ffffffff168452600888016001841615610d5857506008013560601c60408a0152601c8701915b5f875260028116610d44575b600416610d2d575b60c01c62ffffff168101958487116104555750610b4e86610b56928686612607565b908989612b5a565b986010885116159980519a801590610d1a575b15610d035760408b0151905b8b5190600682101561042857606081019c8d511515906020015193604083015192602001928351825191604051978895602087019889610bb491613535565b60f81b602187015260e01b7fffffffff0000000000000000000000000000000000000000000000000000000016602286015260e01b7fffffffff0000000000000000000000000000000000000000000000000000000016602685015260e01b7fffffffff0000000000000000000000000000000000000000000000000000000016602a84015260f01b7fffff00000000000000000000000000000000000000000000000000000000000016602e83015280516020819201603084015e8101603081015f9052036030017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe081018452610cac908461171e565b51158015610cef575b610ce6578151610ccf939291838f016020015e5190611e65565b985f895251610ce1578a604052610ab5565b610abd565b50509850610abd565b50610cfb825184611e65565b8d5110610cb5565b604051610d1160208261171e565b5f815290610b75565b508a516006811015610428571515610b69565b8382013560c01c60808a0152600890910190610b2c565b8483013560801c8752601090920191610b24565b92905073ffffffffffffffffffffffffffffffffffffffff60408b015116610b1857877fb90d845d000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b3461016b5760a07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b57610e0a611684565b60243567ffffffffffffffff811161016b57610e2a9036906004016117ed565b60449291923567ffffffffffffffff811161016b57610e4d9036906004016117ed565b93909260643593841515850361016b57610ec390610e69612158565b610e748585856128fb565b9515610f71576008965b60405197610e8b896116ca565b88525f602089015273ffffffffffffffffffffffffffffffffffffffff841660408901525f60608901525f60808901525a9188612971565b5060068110156104285760048114610f495780610f3f5750610ee69394506128fb565b9080821115610f3757610ef891611e09565b6084358110610f0c57602090604051908152f35b7fc4fbcfb3000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b50505f610ef8565b6109339086612a1d565b7f09395def000000000000000000000000000000000000000000000000000000005f5260045ffd5b5f96610e7e565b3461016b575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b57602060405177ffffffffffffffffffffffffffffffffffffffffffffffff8152f35b3461016b575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b576060611000612899565b54604051907fffffffffffffffffffffffffffffffff000000000000000000000000000000008160801b16825267ffffffffffffffff8160801c16602083015260c01c6040820152f35b3461016b5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b5760043567ffffffffffffffff811161016b573660238201121561016b57806004013567ffffffffffffffff811161016b573660248260051b8401011161016b576110c1612158565b5f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7d83360301905b8281101561000f5760248160051b850101358281121561016b57840160248101803573ffffffffffffffffffffffffffffffffffffffff8116810361016b578261114861113d5f9594606487960190611db8565b91905a923691611799565b92604460208551950193013591f115611163576001016110e9565b600183036111735761093361287f565b61117b61287f565b906104246040519283927f5a154675000000000000000000000000000000000000000000000000000000008452600484015260406024840152604483019061181b565b3461016b5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b5760043567ffffffffffffffff811161016b5761121061000f9136906004016117ed565b90611961565b3461016b5760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b5760043567ffffffffffffffff811161016b576101207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc823603011261016b5760443590734337084d9e255ff0702461cf8895ce9e3b5ff108330361135c576112d56112cc6112c46112bd610104850185600401611db8565b3691611799565b602435613b9d565b90929192613bd7565b73ffffffffffffffffffffffffffffffffffffffff1630036113525760245f915b013560401c1561132a5781602092611312575b50604051908152f35b5f80808093335af150611323612129565b5082611309565b7ffec7b939000000000000000000000000000000000000000000000000000000005f5260045ffd5b60246001916112f6565b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601c60248201527f6163636f756e743a206e6f742066726f6d20456e747279506f696e74000000006044820152fd5b3461016b5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b5760243567ffffffffffffffff811161016b576112cc61140f6114179236906004016117cf565b600435613b9d565b73ffffffffffffffffffffffffffffffffffffffff1630036114815760207f1626ba7e000000000000000000000000000000000000000000000000000000005b7fffffffff0000000000000000000000000000000000000000000000000000000060405191168152f35b60207fffffffff00000000000000000000000000000000000000000000000000000000611457565b3461016b5760807ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b576114e0611684565b506114e96116a7565b5060643567ffffffffffffffff811161016b5761150a9036906004016117cf565b5060206040517f150b7a02000000000000000000000000000000000000000000000000000000008152f35b3461016b5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b57600435907fffffffff00000000000000000000000000000000000000000000000000000000821680920361016b57817f01ffc9a7000000000000000000000000000000000000000000000000000000006020931490811561165a575b8115611630575b8115611606575b81156115dc575b5015158152f35b7f150b7a0200000000000000000000000000000000000000000000000000000000915014836115d5565b7f4e2312e000000000000000000000000000000000000000000000000000000000811491506115ce565b7f1626ba7e00000000000000000000000000000000000000000000000000000000811491506115c7565b7f19822f7c00000000000000000000000000000000000000000000000000000000811491506115c0565b6004359073ffffffffffffffffffffffffffffffffffffffff8216820361016b57565b6024359073ffffffffffffffffffffffffffffffffffffffff8216820361016b57565b60a0810190811067ffffffffffffffff821117610da657604052565b6080810190811067ffffffffffffffff821117610da657604052565b6060810190811067ffffffffffffffff821117610da657604052565b90601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0910116810190811067ffffffffffffffff821117610da657604052565b67ffffffffffffffff8111610da657601f017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01660200190565b9291926117a58261175f565b916117b3604051938461171e565b82948184528183011161016b578281602093845f960137010152565b9080601f8301121561016b578160206117ea93359101611799565b90565b9181601f8401121561016b5782359167ffffffffffffffff831161016b576020838186019501011161016b57565b907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f602080948051918291828752018686015e5f8582860101520116010190565b67ffffffffffffffff8111610da65760051b60200190565b9080601f8301121561016b57813561188d8161185e565b9261189b604051948561171e565b81845260208085019260051b82010192831161016b57602001905b8282106118c35750505090565b81358152602091820191016118b6565b9060068210156104285752565b608060406117ea93602084526118fa6020850182516118d3565b602081015182850152015191606080820152019061181b565b60405190611920826116ca565b5f6080838281528260208201528260408201528260608201520152565b6040519061194a826116e6565b5f6060838281528260208201528260408201520152565b91909161196c612158565b61197683826121e4565b61197f82612321565b15611db15761198c611913565b94604051936040850185811067ffffffffffffffff821117610da6576040525f85525f6020860152604051965b828410611a01575b50505050507f4059fec1269fcde44b64a50ffc0b1cb939592d3edceb2e32dc80962db2fea8fb9192508060206040925191015182519182526020820152a1565b6010815116159380830180358060f81c9182855263ffffffff8260d81c166020860152600884016001841615155f14611d6357506008013560601c6040850152601c8301915b5f606086015260028116611d4c575b600416611d35575b60c01c62ffffff16810191858311610455575081611a7d918686612607565b9190958190604085511615155f14611bba575050611a9961193d565b50611aa261193d565b50604051611aaf816116e6565b8482013560d081901c62ffffff908116835260b882901c81166020840181905260a083901c8216604080860191909152608884901c90921660608501819052875160e89490941c91019081028501600f0194926034161580159287019190611bb1575b508115611ba7575b8115611b84575b8115611b62575b506104555791611b4e9391611b4382600f8d96018a8a612607565b93909299878c612663565b15611b5d575b876040526119b9565b6119c1565b905062ffffff8288013560881c1662ffffff8389013560a01c1601115f611b28565b80915062ffffff8389013560b81c1662ffffff848a013560d01c16011190611b21565b8885119150611b1a565b1591505f611b12565b9290969150611bd081606086015115158a61261f565b91602085015180931115611d2c5790611c0092916010865116151580958196611d24575b50611cfb575b85612971565b9091885192600184018a52600681101561042857898115611c7c57611c25918661362e565b611c31575b5050611b54565b7f0a6de3fbc91772a96c5f46a0155d35e4dbc8fcc826d8059da90b94ddddca5d5b9160a09160405191825260208201525f6040820152608060608201525f6080820152a15f80611c2a565b5050611c89575050611b54565b7f0a6de3fbc91772a96c5f46a0155d35e4dbc8fcc826d8059da90b94ddddca5d5b91611cf13d611cc53d61040080821091180261040018611e16565b9081515f602084013e60405194859485526020850152604084015260806060840152608083019061181b565b0390a15f80611c2a565b7f4dc2e6b836d33fbe6e88e3b9a8c7f8119f2bb6a432f1ee0dfeae31a50703493a5f80a1611bfa565b90505f611bf4565b505050506119c1565b8482013560c01c6080850152600890910190611a5e565b8583013560801c6060860152601090920191611a56565b92905073ffffffffffffffffffffffffffffffffffffffff604086015116611a4757837fb90d845d000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b5050509050565b9035907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe18136030182121561016b570180359067ffffffffffffffff821161016b5760200191813603831361016b57565b9190820391821161075d57565b90611e208261175f565b611e2d604051918261171e565b8281527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0611e5b829461175f565b0190602036910137565b9190820180921161075d57565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff811461075d5760010190565b611eb66117ea9493606093835260208301906118d3565b816040820152019061181b565b60405190611ed082611702565b60606040835f81525f60208201520152565b6004111561042857565b949391929094611efa611ec3565b95611f03612158565b60a07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b5760405192611f3a846116ca565b60043580855260243560208601526044359373ffffffffffffffffffffffffffffffffffffffff8516850361016b578388917fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f611fb19460408a0198895260643560608b015260843560808b015216885287612971565b60208a0152600681101561042857808952159384156121105750611fe13d61040080821091180261040018611e16565b80515f602083013e5b6040890152611ff881611ee2565b6001811480156120eb575b6120e35760039061201381611ee2565b1492836120db575b50826120a8575b505061206f575b8360405161206b8161203f6020820194856118e0565b037fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0810183528261171e565b5190fd5b602084015161207d916135bf565b5c8015159182612097575b5050612095578080612029565b565b6120a192506135df565b5f80612088565b15801592506120ba575b505f80612022565b73ffffffffffffffffffffffffffffffffffffffff915051163b155f6120b2565b92505f61201b565b505050505050565b506120f581611ee2565b60028114801561200357508461210a89613545565b14612003565b885160068110156104285761212491612a1d565b611fea565b3d15612153573d9061213a8261175f565b91612148604051938461171e565b82523d5f602084013e565b606090565b30331480156121c7575b1561216957565b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601b60248201527f6e6f742066726f6d2073656c66206f7220456e747279506f696e7400000000006044820152fd5b50734337084d9e255ff0702461cf8895ce9e3b5ff1083314612162565b916040519260e0840184811067ffffffffffffffff821117610da6576040525f845260208401935f8552604081015f815260608201925f845260808301935f855260a08401905f825260c08501935f855285998435968760f81c600181116122b25760011480995262ffffff8860e01c16905262ffffff8760c81c1690527fffffffffffffffffffffffffffffffff000000000000000000000000000000008660501b16905265ffffffffffff851690526020946122de575b50505060b01c62ffffff16019182116122b257565b7fb90d845d000000000000000000000000000000000000000000000000000000005f525f60045260245ffd5b9381013560c01c9093526028909201357fffffffffffffffffffffffffffffffff000000000000000000000000000000001690915260389062ffffff5f8061229d565b612329612899565b6080820151156125da577fffffffffffffffffffffffffffffffff000000000000000000000000000000008060408401511660a08401518260c0860151167fffffffffffffffff000000000000000000000000000000000000000000000000604051926020840194855260c01b1660308301526038820152602881526123b060488261171e565b51902016915b8154927fffffffffffffffffffffffffffffffff0000000000000000000000000000000081167fffffffffffffffffffffffffffffffff000000000000000000000000000000008560801b16818103612476575b50505065ffffffffffff91925060600151167fffffffffffffffff0000000000000000ffffffffffffffffffffffffffffffff77ffffffffffffffff0000000000000000000000000000000083549267ffffffffffffffff8460801c160160801b169116179055600190565b7fffffffffffffffffffffffffffffffff0000000000000000000000000000000060408501511681148061259a575b1561255457917f5731cbf02a11aa56f863989d4921b7782530a52d403e8df0efa40e2c58968068608065ffffffffffff96979360609695604051918252602082015267ffffffffffffffff85831c1660408201528460c01c87820152a160801c9077ffffffffffffffff000000000000000000000000000000007fffffffffffffffff0000000000000000000000000000000000000000000000004360c01b169116171784559083925f61240a565b925050506040915067ffffffffffffffff7f7ac9ead507623d5225503d029f9cf1717d0a376576abc6424430748c72586e4793835192835260801c166020820152a15f90565b5067ffffffffffffffff60a08501511667ffffffffffffffff8760801c1681149081156125c8575b506124a5565b67ffffffffffffffff9150145f6125c2565b7fffffffffffffffffffffffffffffffff00000000000000000000000000000000604083015116916123b6565b9093929384831161016b57841161016b578101920390565b9091815190620180008160405160011b01010260131c0191612658575b505a908082111561265257603f91030260061c90565b50505f90565b60200151015f61263c565b9093969491959660608501918251159485159561286e575b61268681878461261f565b15612860576126fa6060604089019273ffffffffffffffffffffffffffffffffffffffff845116908088519d6040519e8f94602086015260408501528484013781015f8382015203017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe081018b528a61171e565b6020875197019373ffffffffffffffffffffffffffffffffffffffff85519251169051916040519861272b8a6116ca565b89526020890152604088015260608701525f60808701526127556020830151606084015190611e65565b92518060061b908082046040149015171561075d5789958261278261279893603f6127a296519104611e65565b9115612852576020015190999897969599611e65565b8360031c90611e65565b90604051968315945b6127bd575b5050505050505050501590565b6127dd8a6127d585828d9e999a9b9c9d87878e6136ed565b97819d612607565b9590959a8761282557856127f391048a51611e65565b8952600681101561042857801561281f578861280f918961362e565b89896040529897969594986127ab565b506127b0565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601260045260245ffd5b505f90999897969599611e65565b505050505050505050505f90565b9450612879826136ab565b9461267b565b3d604051906020818301016040528082525f602083013e90565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff0060405160208101907fa9c4175c1910443f7362a9504624473c8e0eb6d3f3af1f4c7bac713876dcefd58252602081526128f460408261171e565b5190201690565b5f928392816040519283928337810184815203915afa612919612129565b90158015612966575b61293e576020815191818082019384920101031261016b575190565b7f1afa0fef000000000000000000000000000000000000000000000000000000005f5260045ffd5b506020815110612922565b919392938251602481166129d6575b505f809173ffffffffffffffffffffffffffffffffffffffff604086015116936060860151826040519283375a9589f1905a808211910302938491156129cd576129c992613a84565b9190565b6129c992613a56565b600416151580612a10575b612a04576129ee83613a24565b6129f8575f612980565b50505090506001905f90565b50505090506003905f90565b50608083015142116129e1565b9060068110156104285760038114612b4457600114612a85575b604073ffffffffffffffffffffffffffffffffffffffff9101511630145f14612a7a57612a6f6101845b3d8180821091180218611e16565b80515f602083013e90565b612a6f610100612a61565b612a8e81613a24565b612aeb576060810151478111612aa45750612a37565b90504790604051917fcf47918100000000000000000000000000000000000000000000000000000000602084015260248301526044820152604481526117ea60648261171e565b604073ffffffffffffffffffffffffffffffffffffffff91015116604051907f674520b60000000000000000000000000000000000000000000000000000000060208301526024820152602481526117ea60448261171e565b5050604051612b5460208261171e565b5f815290565b9392909160405194612b6b866116e6565b612b73611ec3565b86525f60208701525f60408701525f6060870152859183155f14613515575f5b81357fffffffff00000000000000000000000000000000000000000000000000000000811690600487106134e1575b507fffffffff000000000000000000000000000000000000000000000000000000006040519173ffffffffffffffffffffffffffffffffffffffff602084019416845216604082015260408152612c1a60608261171e565b519020906020860151159082195c98608088511615806134da575b806134d1575b806134bc575b6132ae575b50816132a2576020870151955b612c5f81838a88613b14565b978888108989180297888a18109586613295575b855c159485156132875760208083015101515b888b8d14918215613252575b5050613243576001875d602082015160a001511581158061323c575b15613232575f808d60018e5b612cc2611ec3565b50604051927fefc9764d0000000000000000000000000000000000000000000000000000000060208501528951602485015260208a0151604485015273ffffffffffffffffffffffffffffffffffffffff60408b015116606485015260608a0151608485015260808a015160a485015261012060c48501528a6101448501528a8c610164860137846101648c860101521860e4830152612d6181611ee2565b61010482015281610124820152612dca610164827fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f8c0116810103017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0810183528261171e565b60208151910182305af1612ddc612129565b8051810191602083019160208185031261016b57602081015167ffffffffffffffff811161016b5701926060908490031261016b5760405191612e1e83611702565b6020840151600681101561016b57835260408401519360208401948552606081015167ffffffffffffffff811161016b57602091010181601f8201121561016b57805190612e6b8261175f565b92612e79604051948561171e565b8284526020838301011161016b57815f9260208093018386015e830101526040830152508b52519880613218575b613208578115916131ff575b5080156131eb575b6131b857612ecc8760021c88611e65565b9b6113888d018d1161075d57612ee9611388808f019e01826135df565b6131b0575b509a8b8385848c8e5b188510938461319a575b505050501561315857612f148851613545565b612f1c611ec3565b5060405190602082017fefc9764d000000000000000000000000000000000000000000000000000000008152845160248401526020850151604484015273ffffffffffffffffffffffffffffffffffffffff604086015116606484015260608501516084840152608085015160a484015261012060c48401528561014484015285876101648501375f838701610164015260e48301849052825f9392600261010486950152610124820152613023610164827fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f8b0116810103017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0810183528261171e565b519082305af1613031612129565b8051810190602082019060208184031261016b57602081015167ffffffffffffffff811161016b5701916060908390031261016b576040519161307383611702565b6020810151600681101561016b57835260408101516020840152606081015167ffffffffffffffff811161016b57602091010181601f8201121561016b578051906130bd8261175f565b926130cb604051948561171e565b8284526020838301011161016b57815f9260208093018386015e83010152604082015250613111578060011b908082046002149015171561075d578b8385848c8e612ef7565b98999a50505050916131299186931561314f576135bf565b5d519260405193613139856116e6565b845218602083015260408201525f606082015290565b8381195d6135bf565b97969a94505050505060609150015161317057505050565b90919293519260405193613183856116e6565b845218602083015260408201526001606082015290565b6131a49450613b14565b8111158385848f612f01565b9b505f612eee565b5050505050505090919293505191604051926131d3846116e6565b8352186020820181905260408201525f606082015290565b508751516006811015610428571515612ebb565b9050155f612eb3565b50979b5050505050505050505050565b5061322a8b8d18600381901c90611e09565b891015612ea7565b5f808d818e612cba565b5080612cae565b50969a50505050505050505050565b90915081613263575b50885f612c92565b9050604083015181810291818304149015171561075d5760041c8a8c18105f61325b565b604060208301510151612c86565b6060810151159650612c73565b60208401515195612c53565b6132b6611ec3565b5060405160208101907fefc9764d0000000000000000000000000000000000000000000000000000000082528951602482015260208a0151604482015273ffffffffffffffffffffffffffffffffffffffff60408b015116606482015260608a0151608482015260808a015160a482015261012060c48201528861014482015288846101648301375f818a01610164015260e481018c90525f91816133bd610164827fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f8f60036101048b9a01528d6101248501520116810103017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0810183528261171e565b519082305af16133cb612129565b8051810192602084019160208186031261016b57602081015167ffffffffffffffff811161016b5701936060908590031261016b576040519361340d85611702565b6020810151600681101561016b57855260408101516020860152606081015167ffffffffffffffff811161016b5760209101019180601f8401121561016b5782516134578161175f565b91613465604051938461171e565b8183526020828601011161016b576020815f92828997018386015e8301015260408301525215612c465797989650505050505050604051916134a6836116e6565b825280602083015260408201525f606082015290565b506134c987838a88613b14565b8a1115612c41565b50891515612c3b565b5082612c35565b7fffffffff000000000000000000000000000000000000000000000000000000008092508760040360031b1b16165f612bc2565b73ffffffffffffffffffffffffffffffffffffffff604086015116612b93565b60068110156104285760f81b9052565b8051906006821015610428576135b96041604060208401519301519260206040519485926135768385018099613535565b60218401528051918291018484015e81015f8382015203017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0810183528261171e565b51902090565b9060405190602082019283526040820152604081526135b960608261171e565b8082111591826135ee57505090565b9091507f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8116810361075d57613629905f5c9060011b611e65565b101590565b82517fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8101939290841161075d5760209361369961368d837f300a7d46fe14c382e34fdd8f895e88780098340f3b78f52da688ab6445f1187195612a1d565b60405193849384611e9f565b0390a1016136a78151611e72565b9052565b6020810151151590816136e0575b81156136c3575090565b606081015115159150816136d5575090565b604091508101511090565b90506040815110906136b9565b92959490939583519160088316151592838094613a18575b80613a08575b1561388d5750929060208501519173ffffffffffffffffffffffffffffffffffffffff6040870151169160208251890101916020810151906060602060408301518c0101910151917fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc08b5101948d85019960608d01955b815a118c82101615613876579060205f8989828d8f98978b8d8c838183958e370180923701988280525a8752f160015f51148116156137c4575b509091613782565b5f819052153d17893b15176137d9575f6137bc565b5050955050505050506137fb91505b6020519060015f51149403909397611e09565b95821561386d575a9460408180518101031261016b57806040602073ffffffffffffffffffffffffffffffffffffffff930151910151606087015216604085015261385957506138536117ea93602084015192611e09565b91613a56565b925050505f1461386857600490565b600590565b50505050505f90565b9750505050505050506137fb91505f6020526137e8565b91939183156139f3575060205b8860208701519284519460208101516060602060408401518d0101920151927fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc08c5101978c8b9660408201975b5a6020528d82865a1091018214176139da578581818a93602088880101370181818937019360018a165f5260208a165f8d8d60608701908d5190602089015190f1156139c2577fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff5f510161395c575b936138e7565b60015f5260ff8a161561399d5760208301513b153d17156139565750505050955050505050506137fb91505b602051908860015f5114950103909397611e09565b6020518b60041c8c035a01116139565750505050955050505050506137fb9150613988565b50505050955050505050506137fb91505f8052613988565b99505050505050505050506137fb91505f602052613988565b60801615613a01575f61389a565b600161389a565b50613a12856136ab565b1561370b565b50606086015115613705565b602081511615159081613a35575090565b73ffffffffffffffffffffffffffffffffffffffff915060400151163b1590565b606001514710613a7d5780613a6e9160031c90611e09565b11613a7857600290565b600190565b5050600190565b9182516008811615613add575050506040015173ffffffffffffffffffffffffffffffffffffffff166001601f3d1114613acd573b15153d15165b15613ac8575f90565b600490565b5060205f803e60015f5114613abf565b608016151592509082613afb575b505015613af757600590565b5f90565b613b0b9192508060041c90611e09565b11155f80613aeb565b909150606081519201511515908360030293600385040361075d57613b4b9360806020613b45930151015190611e65565b9161261f565b614e20811115613b98577fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffb1e0810190811161075d57603f810290808204603f149015171561075d5760061c90565b505f90565b8151919060418303613bcd57613bc69250602082015190606060408401519301515f1a90613c9e565b9192909190565b50505f9160029190565b613be081611ee2565b80613be9575050565b613bf281611ee2565b60018103613c22577ff645eedf000000000000000000000000000000000000000000000000000000005f5260045ffd5b613c2b81611ee2565b60028103613c5f57507ffce698f7000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b600390613c6b81611ee2565b14613c735750565b7fd78bce0c000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b91907f7fffffffffffffffffffffffffffffff5d576e7357a4501ddfe92f46681b20a08411613d22579160209360809260ff5f9560405194855216868401526040830152606082015282805260015afa156102c3575f5173ffffffffffffffffffffffffffffffffffffffff811615613d1857905f905f90565b505f906001905f90565b5050505f916003919056",
}

// LaneAccount is an auto generated Go binding around an Ethereum contract.
type LaneAccount struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *LaneAccount) GetABI() abi.ABI {
	return c.abi
}

// NewLaneAccount creates a new instance of LaneAccount.
func NewLaneAccount() *LaneAccount {
	parsed, err := LaneAccountMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &LaneAccount{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *LaneAccount) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackADMINLANE is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x602694e9.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function ADMIN_LANE() view returns(uint192)
func (laneAccount *LaneAccount) PackADMINLANE() []byte {
	enc, err := laneAccount.abi.Pack("ADMIN_LANE")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackADMINLANE is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x602694e9.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function ADMIN_LANE() view returns(uint192)
func (laneAccount *LaneAccount) TryPackADMINLANE() ([]byte, error) {
	return laneAccount.abi.Pack("ADMIN_LANE")
}

// UnpackADMINLANE is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x602694e9.
//
// Solidity: function ADMIN_LANE() view returns(uint192)
func (laneAccount *LaneAccount) UnpackADMINLANE(data []byte) (*big.Int, error) {
	out, err := laneAccount.abi.Unpack("ADMIN_LANE", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackEntryPoint is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb0d691fe.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function entryPoint() pure returns(address)
func (laneAccount *LaneAccount) PackEntryPoint() []byte {
	enc, err := laneAccount.abi.Pack("entryPoint")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackEntryPoint is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb0d691fe.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function entryPoint() pure returns(address)
func (laneAccount *LaneAccount) TryPackEntryPoint() ([]byte, error) {
	return laneAccount.abi.Pack("entryPoint")
}

// UnpackEntryPoint is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xb0d691fe.
//
// Solidity: function entryPoint() pure returns(address)
func (laneAccount *LaneAccount) UnpackEntryPoint(data []byte) (common.Address, error) {
	out, err := laneAccount.abi.Unpack("entryPoint", data)
	if err != nil {
		return *new(common.Address), err
	}
	out0 := *abi.ConvertType(out[0], new(common.Address)).(*common.Address)
	return out0, nil
}

// PackExecute is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb61d27f6.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function execute(address target, uint256 value, bytes data) returns()
func (laneAccount *LaneAccount) PackExecute(target common.Address, value *big.Int, data []byte) []byte {
	enc, err := laneAccount.abi.Pack("execute", target, value, data)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecute is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb61d27f6.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function execute(address target, uint256 value, bytes data) returns()
func (laneAccount *LaneAccount) TryPackExecute(target common.Address, value *big.Int, data []byte) ([]byte, error) {
	return laneAccount.abi.Pack("execute", target, value, data)
}

// PackExecuteAtomic is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcc4f9a77.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executeAtomic(bytes steps) returns()
func (laneAccount *LaneAccount) PackExecuteAtomic(steps []byte) []byte {
	enc, err := laneAccount.abi.Pack("executeAtomic", steps)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecuteAtomic is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xcc4f9a77.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executeAtomic(bytes steps) returns()
func (laneAccount *LaneAccount) TryPackExecuteAtomic(steps []byte) ([]byte, error) {
	return laneAccount.abi.Pack("executeAtomic", steps)
}

// PackExecuteBatch is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x34fcd5be.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executeBatch((address,uint256,bytes)[] calls) returns()
func (laneAccount *LaneAccount) PackExecuteBatch(calls []BaseAccountCall) []byte {
	enc, err := laneAccount.abi.Pack("executeBatch", calls)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecuteBatch is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x34fcd5be.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executeBatch((address,uint256,bytes)[] calls) returns()
func (laneAccount *LaneAccount) TryPackExecuteBatch(calls []BaseAccountCall) ([]byte, error) {
	return laneAccount.abi.Pack("executeBatch", calls)
}

// PackExecuteMeasured is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x97876d07.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function executeMeasured(address token, bytes balanceQuery, bytes transfer, bool needsTrue, uint256 least) returns(uint256 received)
func (laneAccount *LaneAccount) PackExecuteMeasured(token common.Address, balanceQuery []byte, transfer []byte, needsTrue bool, least *big.Int) []byte {
	enc, err := laneAccount.abi.Pack("executeMeasured", token, balanceQuery, transfer, needsTrue, least)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackExecuteMeasured is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x97876d07.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function executeMeasured(address token, bytes balanceQuery, bytes transfer, bool needsTrue, uint256 least) returns(uint256 received)
func (laneAccount *LaneAccount) TryPackExecuteMeasured(token common.Address, balanceQuery []byte, transfer []byte, needsTrue bool, least *big.Int) ([]byte, error) {
	return laneAccount.abi.Pack("executeMeasured", token, balanceQuery, transfer, needsTrue, least)
}

// UnpackExecuteMeasured is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x97876d07.
//
// Solidity: function executeMeasured(address token, bytes balanceQuery, bytes transfer, bool needsTrue, uint256 least) returns(uint256 received)
func (laneAccount *LaneAccount) UnpackExecuteMeasured(data []byte) (*big.Int, error) {
	out, err := laneAccount.abi.Unpack("executeMeasured", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackGetNonce is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd087d288.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function getNonce() view returns(uint256)
func (laneAccount *LaneAccount) PackGetNonce() []byte {
	enc, err := laneAccount.abi.Pack("getNonce")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackGetNonce is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xd087d288.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function getNonce() view returns(uint256)
func (laneAccount *LaneAccount) TryPackGetNonce() ([]byte, error) {
	return laneAccount.abi.Pack("getNonce")
}

// UnpackGetNonce is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xd087d288.
//
// Solidity: function getNonce() view returns(uint256)
func (laneAccount *LaneAccount) UnpackGetNonce(data []byte) (*big.Int, error) {
	out, err := laneAccount.abi.Unpack("getNonce", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackIsValidSignature is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1626ba7e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function isValidSignature(bytes32 hash, bytes signature) view returns(bytes4 magicValue)
func (laneAccount *LaneAccount) PackIsValidSignature(hash [32]byte, signature []byte) []byte {
	enc, err := laneAccount.abi.Pack("isValidSignature", hash, signature)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackIsValidSignature is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1626ba7e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function isValidSignature(bytes32 hash, bytes signature) view returns(bytes4 magicValue)
func (laneAccount *LaneAccount) TryPackIsValidSignature(hash [32]byte, signature []byte) ([]byte, error) {
	return laneAccount.abi.Pack("isValidSignature", hash, signature)
}

// UnpackIsValidSignature is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x1626ba7e.
//
// Solidity: function isValidSignature(bytes32 hash, bytes signature) view returns(bytes4 magicValue)
func (laneAccount *LaneAccount) UnpackIsValidSignature(data []byte) ([4]byte, error) {
	out, err := laneAccount.abi.Unpack("isValidSignature", data)
	if err != nil {
		return *new([4]byte), err
	}
	out0 := *abi.ConvertType(out[0], new([4]byte)).(*[4]byte)
	return out0, nil
}

// PackOnERC1155BatchReceived is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbc197c81.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function onERC1155BatchReceived(address , address , uint256[] , uint256[] , bytes ) returns(bytes4)
func (laneAccount *LaneAccount) PackOnERC1155BatchReceived(arg0 common.Address, arg1 common.Address, arg2 []*big.Int, arg3 []*big.Int, arg4 []byte) []byte {
	enc, err := laneAccount.abi.Pack("onERC1155BatchReceived", arg0, arg1, arg2, arg3, arg4)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOnERC1155BatchReceived is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xbc197c81.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function onERC1155BatchReceived(address , address , uint256[] , uint256[] , bytes ) returns(bytes4)
func (laneAccount *LaneAccount) TryPackOnERC1155BatchReceived(arg0 common.Address, arg1 common.Address, arg2 []*big.Int, arg3 []*big.Int, arg4 []byte) ([]byte, error) {
	return laneAccount.abi.Pack("onERC1155BatchReceived", arg0, arg1, arg2, arg3, arg4)
}

// UnpackOnERC1155BatchReceived is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xbc197c81.
//
// Solidity: function onERC1155BatchReceived(address , address , uint256[] , uint256[] , bytes ) returns(bytes4)
func (laneAccount *LaneAccount) UnpackOnERC1155BatchReceived(data []byte) ([4]byte, error) {
	out, err := laneAccount.abi.Unpack("onERC1155BatchReceived", data)
	if err != nil {
		return *new([4]byte), err
	}
	out0 := *abi.ConvertType(out[0], new([4]byte)).(*[4]byte)
	return out0, nil
}

// PackOnERC1155Received is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf23a6e61.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function onERC1155Received(address , address , uint256 , uint256 , bytes ) returns(bytes4)
func (laneAccount *LaneAccount) PackOnERC1155Received(arg0 common.Address, arg1 common.Address, arg2 *big.Int, arg3 *big.Int, arg4 []byte) []byte {
	enc, err := laneAccount.abi.Pack("onERC1155Received", arg0, arg1, arg2, arg3, arg4)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOnERC1155Received is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xf23a6e61.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function onERC1155Received(address , address , uint256 , uint256 , bytes ) returns(bytes4)
func (laneAccount *LaneAccount) TryPackOnERC1155Received(arg0 common.Address, arg1 common.Address, arg2 *big.Int, arg3 *big.Int, arg4 []byte) ([]byte, error) {
	return laneAccount.abi.Pack("onERC1155Received", arg0, arg1, arg2, arg3, arg4)
}

// UnpackOnERC1155Received is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xf23a6e61.
//
// Solidity: function onERC1155Received(address , address , uint256 , uint256 , bytes ) returns(bytes4)
func (laneAccount *LaneAccount) UnpackOnERC1155Received(data []byte) ([4]byte, error) {
	out, err := laneAccount.abi.Unpack("onERC1155Received", data)
	if err != nil {
		return *new([4]byte), err
	}
	out0 := *abi.ConvertType(out[0], new([4]byte)).(*[4]byte)
	return out0, nil
}

// PackOnERC721Received is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x150b7a02.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function onERC721Received(address , address , uint256 , bytes ) returns(bytes4)
func (laneAccount *LaneAccount) PackOnERC721Received(arg0 common.Address, arg1 common.Address, arg2 *big.Int, arg3 []byte) []byte {
	enc, err := laneAccount.abi.Pack("onERC721Received", arg0, arg1, arg2, arg3)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOnERC721Received is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x150b7a02.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function onERC721Received(address , address , uint256 , bytes ) returns(bytes4)
func (laneAccount *LaneAccount) TryPackOnERC721Received(arg0 common.Address, arg1 common.Address, arg2 *big.Int, arg3 []byte) ([]byte, error) {
	return laneAccount.abi.Pack("onERC721Received", arg0, arg1, arg2, arg3)
}

// UnpackOnERC721Received is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x150b7a02.
//
// Solidity: function onERC721Received(address , address , uint256 , bytes ) returns(bytes4)
func (laneAccount *LaneAccount) UnpackOnERC721Received(data []byte) ([4]byte, error) {
	out, err := laneAccount.abi.Unpack("onERC721Received", data)
	if err != nil {
		return *new([4]byte), err
	}
	out0 := *abi.ConvertType(out[0], new([4]byte)).(*[4]byte)
	return out0, nil
}

// PackRunPack is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x31242b68.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function runPack(bytes pack) returns()
func (laneAccount *LaneAccount) PackRunPack(pack []byte) []byte {
	enc, err := laneAccount.abi.Pack("runPack", pack)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackRunPack is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x31242b68.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function runPack(bytes pack) returns()
func (laneAccount *LaneAccount) TryPackRunPack(pack []byte) ([]byte, error) {
	return laneAccount.abi.Pack("runPack", pack)
}

// PackSequences is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xca22f20e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function sequences(address account, uint192 first, uint192 count) view returns(uint64[] next)
func (laneAccount *LaneAccount) PackSequences(account common.Address, first *big.Int, count *big.Int) []byte {
	enc, err := laneAccount.abi.Pack("sequences", account, first, count)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSequences is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xca22f20e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function sequences(address account, uint192 first, uint192 count) view returns(uint64[] next)
func (laneAccount *LaneAccount) TryPackSequences(account common.Address, first *big.Int, count *big.Int) ([]byte, error) {
	return laneAccount.abi.Pack("sequences", account, first, count)
}

// UnpackSequences is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xca22f20e.
//
// Solidity: function sequences(address account, uint192 first, uint192 count) view returns(uint64[] next)
func (laneAccount *LaneAccount) UnpackSequences(data []byte) ([]uint64, error) {
	out, err := laneAccount.abi.Unpack("sequences", data)
	if err != nil {
		return *new([]uint64), err
	}
	out0 := *abi.ConvertType(out[0], new([]uint64)).(*[]uint64)
	return out0, nil
}

// PackSimulatePack is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9d0f6f6c.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function simulatePack(bytes pack, (uint256,uint256,uint256,uint256,uint256,bool) terms) returns(bytes report)
func (laneAccount *LaneAccount) PackSimulatePack(pack []byte, terms PackSimulatorTerms) []byte {
	enc, err := laneAccount.abi.Pack("simulatePack", pack, terms)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSimulatePack is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x9d0f6f6c.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function simulatePack(bytes pack, (uint256,uint256,uint256,uint256,uint256,bool) terms) returns(bytes report)
func (laneAccount *LaneAccount) TryPackSimulatePack(pack []byte, terms PackSimulatorTerms) ([]byte, error) {
	return laneAccount.abi.Pack("simulatePack", pack, terms)
}

// UnpackSimulatePack is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x9d0f6f6c.
//
// Solidity: function simulatePack(bytes pack, (uint256,uint256,uint256,uint256,uint256,bool) terms) returns(bytes report)
func (laneAccount *LaneAccount) UnpackSimulatePack(data []byte) ([]byte, error) {
	out, err := laneAccount.abi.Unpack("simulatePack", data)
	if err != nil {
		return *new([]byte), err
	}
	out0 := *abi.ConvertType(out[0], new([]byte)).(*[]byte)
	return out0, nil
}

// PackSupportsInterface is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x01ffc9a7.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function supportsInterface(bytes4 id) pure returns(bool)
func (laneAccount *LaneAccount) PackSupportsInterface(id [4]byte) []byte {
	enc, err := laneAccount.abi.Pack("supportsInterface", id)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSupportsInterface is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x01ffc9a7.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function supportsInterface(bytes4 id) pure returns(bool)
func (laneAccount *LaneAccount) TryPackSupportsInterface(id [4]byte) ([]byte, error) {
	return laneAccount.abi.Pack("supportsInterface", id)
}

// UnpackSupportsInterface is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x01ffc9a7.
//
// Solidity: function supportsInterface(bytes4 id) pure returns(bool)
func (laneAccount *LaneAccount) UnpackSupportsInterface(data []byte) (bool, error) {
	out, err := laneAccount.abi.Unpack("supportsInterface", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackTryCall is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xefc9764d.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function tryCall((uint256,uint256,address,uint256,uint256) given, bytes data, uint256 budget, uint8 keep, bytes32 expected) returns((uint8,uint256,bytes) trial)
func (laneAccount *LaneAccount) PackTryCall(given Entry, data []byte, budget *big.Int, keep uint8, expected [32]byte) []byte {
	enc, err := laneAccount.abi.Pack("tryCall", given, data, budget, keep, expected)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTryCall is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xefc9764d.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function tryCall((uint256,uint256,address,uint256,uint256) given, bytes data, uint256 budget, uint8 keep, bytes32 expected) returns((uint8,uint256,bytes) trial)
func (laneAccount *LaneAccount) TryPackTryCall(given Entry, data []byte, budget *big.Int, keep uint8, expected [32]byte) ([]byte, error) {
	return laneAccount.abi.Pack("tryCall", given, data, budget, keep, expected)
}

// UnpackTryCall is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xefc9764d.
//
// Solidity: function tryCall((uint256,uint256,address,uint256,uint256) given, bytes data, uint256 budget, uint8 keep, bytes32 expected) returns((uint8,uint256,bytes) trial)
func (laneAccount *LaneAccount) UnpackTryCall(data []byte) (PackSimulatorTrial, error) {
	out, err := laneAccount.abi.Unpack("tryCall", data)
	if err != nil {
		return *new(PackSimulatorTrial), err
	}
	out0 := *abi.ConvertType(out[0], new(PackSimulatorTrial)).(*PackSimulatorTrial)
	return out0, nil
}

// PackValidateUserOp is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x19822f7c.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function validateUserOp((address,uint256,bytes,bytes,bytes32,uint256,bytes32,bytes,bytes) userOp, bytes32 userOpHash, uint256 missingAccountFunds) returns(uint256 validationData)
func (laneAccount *LaneAccount) PackValidateUserOp(userOp PackedUserOperation, userOpHash [32]byte, missingAccountFunds *big.Int) []byte {
	enc, err := laneAccount.abi.Pack("validateUserOp", userOp, userOpHash, missingAccountFunds)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackValidateUserOp is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x19822f7c.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function validateUserOp((address,uint256,bytes,bytes,bytes32,uint256,bytes32,bytes,bytes) userOp, bytes32 userOpHash, uint256 missingAccountFunds) returns(uint256 validationData)
func (laneAccount *LaneAccount) TryPackValidateUserOp(userOp PackedUserOperation, userOpHash [32]byte, missingAccountFunds *big.Int) ([]byte, error) {
	return laneAccount.abi.Pack("validateUserOp", userOp, userOpHash, missingAccountFunds)
}

// UnpackValidateUserOp is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x19822f7c.
//
// Solidity: function validateUserOp((address,uint256,bytes,bytes,bytes32,uint256,bytes32,bytes,bytes) userOp, bytes32 userOpHash, uint256 missingAccountFunds) returns(uint256 validationData)
func (laneAccount *LaneAccount) UnpackValidateUserOp(data []byte) (*big.Int, error) {
	out, err := laneAccount.abi.Unpack("validateUserOp", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackWriter is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x453a2abc.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function writer() view returns(bytes16 word, uint64 tally, uint64 since)
func (laneAccount *LaneAccount) PackWriter() []byte {
	enc, err := laneAccount.abi.Pack("writer")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackWriter is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x453a2abc.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function writer() view returns(bytes16 word, uint64 tally, uint64 since)
func (laneAccount *LaneAccount) TryPackWriter() ([]byte, error) {
	return laneAccount.abi.Pack("writer")
}

// WriterOutput serves as a container for the return parameters of contract
// method Writer.
type WriterOutput struct {
	Word  [16]byte
	Tally uint64
	Since uint64
}

// UnpackWriter is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x453a2abc.
//
// Solidity: function writer() view returns(bytes16 word, uint64 tally, uint64 since)
func (laneAccount *LaneAccount) UnpackWriter(data []byte) (WriterOutput, error) {
	out, err := laneAccount.abi.Unpack("writer", data)
	outstruct := new(WriterOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Word = *abi.ConvertType(out[0], new([16]byte)).(*[16]byte)
	outstruct.Tally = *abi.ConvertType(out[1], new(uint64)).(*uint64)
	outstruct.Since = *abi.ConvertType(out[2], new(uint64)).(*uint64)
	return *outstruct, nil
}

// LaneAccountCallEnded represents a CallEnded event raised by the LaneAccount contract.
type LaneAccountCallEnded struct {
	Position   *big.Int
	GasUsed    *big.Int
	OutputSize *big.Int
	Output     []byte
	Raw        *types.Log // Blockchain specific contextual infos
}

const LaneAccountCallEndedEventName = "CallEnded"

// ContractEventName returns the user-defined event name.
func (LaneAccountCallEnded) ContractEventName() string {
	return LaneAccountCallEndedEventName
}

// UnpackCallEndedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event CallEnded(uint256 position, uint256 gasUsed, uint256 outputSize, bytes output)
func (laneAccount *LaneAccount) UnpackCallEndedEvent(log *types.Log) (*LaneAccountCallEnded, error) {
	event := "CallEnded"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != laneAccount.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(LaneAccountCallEnded)
	if len(log.Data) > 0 {
		if err := laneAccount.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range laneAccount.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// LaneAccountCallFailed represents a CallFailed event raised by the LaneAccount contract.
type LaneAccountCallFailed struct {
	Position *big.Int
	Outcome  uint8
	Output   []byte
	Raw      *types.Log // Blockchain specific contextual infos
}

const LaneAccountCallFailedEventName = "CallFailed"

// ContractEventName returns the user-defined event name.
func (LaneAccountCallFailed) ContractEventName() string {
	return LaneAccountCallFailedEventName
}

// UnpackCallFailedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event CallFailed(uint256 position, uint8 outcome, bytes output)
func (laneAccount *LaneAccount) UnpackCallFailedEvent(log *types.Log) (*LaneAccountCallFailed, error) {
	event := "CallFailed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != laneAccount.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(LaneAccountCallFailed)
	if len(log.Data) > 0 {
		if err := laneAccount.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range laneAccount.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// LaneAccountCallStarted represents a CallStarted event raised by the LaneAccount contract.
type LaneAccountCallStarted struct {
	Raw *types.Log // Blockchain specific contextual infos
}

const LaneAccountCallStartedEventName = "CallStarted"

// ContractEventName returns the user-defined event name.
func (LaneAccountCallStarted) ContractEventName() string {
	return LaneAccountCallStartedEventName
}

// UnpackCallStartedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event CallStarted()
func (laneAccount *LaneAccount) UnpackCallStartedEvent(log *types.Log) (*LaneAccountCallStarted, error) {
	event := "CallStarted"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != laneAccount.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(LaneAccountCallStarted)
	if len(log.Data) > 0 {
		if err := laneAccount.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range laneAccount.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// LaneAccountNotTheWriter represents a NotTheWriter event raised by the LaneAccount contract.
type LaneAccountNotTheWriter struct {
	Writer [16]byte
	Tally  uint64
	Raw    *types.Log // Blockchain specific contextual infos
}

const LaneAccountNotTheWriterEventName = "NotTheWriter"

// ContractEventName returns the user-defined event name.
func (LaneAccountNotTheWriter) ContractEventName() string {
	return LaneAccountNotTheWriterEventName
}

// UnpackNotTheWriterEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event NotTheWriter(bytes16 writer, uint64 tally)
func (laneAccount *LaneAccount) UnpackNotTheWriterEvent(log *types.Log) (*LaneAccountNotTheWriter, error) {
	event := "NotTheWriter"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != laneAccount.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(LaneAccountNotTheWriter)
	if len(log.Data) > 0 {
		if err := laneAccount.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range laneAccount.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// LaneAccountPackExecuted represents a PackExecuted event raised by the LaneAccount contract.
type LaneAccountPackExecuted struct {
	Ran    *big.Int
	Failed *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const LaneAccountPackExecutedEventName = "PackExecuted"

// ContractEventName returns the user-defined event name.
func (LaneAccountPackExecuted) ContractEventName() string {
	return LaneAccountPackExecutedEventName
}

// UnpackPackExecutedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event PackExecuted(uint256 ran, uint256 failed)
func (laneAccount *LaneAccount) UnpackPackExecutedEvent(log *types.Log) (*LaneAccountPackExecuted, error) {
	event := "PackExecuted"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != laneAccount.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(LaneAccountPackExecuted)
	if len(log.Data) > 0 {
		if err := laneAccount.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range laneAccount.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// LaneAccountWriterChanged represents a WriterChanged event raised by the LaneAccount contract.
type LaneAccountWriterChanged struct {
	Writer      [16]byte
	Former      [16]byte
	Tally       uint64
	FormerSince uint64
	Raw         *types.Log // Blockchain specific contextual infos
}

const LaneAccountWriterChangedEventName = "WriterChanged"

// ContractEventName returns the user-defined event name.
func (LaneAccountWriterChanged) ContractEventName() string {
	return LaneAccountWriterChangedEventName
}

// UnpackWriterChangedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event WriterChanged(bytes16 writer, bytes16 former, uint64 tally, uint64 formerSince)
func (laneAccount *LaneAccount) UnpackWriterChangedEvent(log *types.Log) (*LaneAccountWriterChanged, error) {
	event := "WriterChanged"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != laneAccount.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(LaneAccountWriterChanged)
	if len(log.Data) > 0 {
		if err := laneAccount.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range laneAccount.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (laneAccount *LaneAccount) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], laneAccount.abi.Errors["BalanceUnreadable"].ID.Bytes()[:4]) {
		return laneAccount.UnpackBalanceUnreadableError(raw[4:])
	}
	if bytes.Equal(raw[:4], laneAccount.abi.Errors["DeliveredShort"].ID.Bytes()[:4]) {
		return laneAccount.UnpackDeliveredShortError(raw[4:])
	}
	if bytes.Equal(raw[:4], laneAccount.abi.Errors["ECDSAInvalidSignature"].ID.Bytes()[:4]) {
		return laneAccount.UnpackECDSAInvalidSignatureError(raw[4:])
	}
	if bytes.Equal(raw[:4], laneAccount.abi.Errors["ECDSAInvalidSignatureLength"].ID.Bytes()[:4]) {
		return laneAccount.UnpackECDSAInvalidSignatureLengthError(raw[4:])
	}
	if bytes.Equal(raw[:4], laneAccount.abi.Errors["ECDSAInvalidSignatureS"].ID.Bytes()[:4]) {
		return laneAccount.UnpackECDSAInvalidSignatureSError(raw[4:])
	}
	if bytes.Equal(raw[:4], laneAccount.abi.Errors["ExecuteError"].ID.Bytes()[:4]) {
		return laneAccount.UnpackExecuteErrorError(raw[4:])
	}
	if bytes.Equal(raw[:4], laneAccount.abi.Errors["LaneZeroReserved"].ID.Bytes()[:4]) {
		return laneAccount.UnpackLaneZeroReservedError(raw[4:])
	}
	if bytes.Equal(raw[:4], laneAccount.abi.Errors["MalformedPack"].ID.Bytes()[:4]) {
		return laneAccount.UnpackMalformedPackError(raw[4:])
	}
	if bytes.Equal(raw[:4], laneAccount.abi.Errors["StepFailed"].ID.Bytes()[:4]) {
		return laneAccount.UnpackStepFailedError(raw[4:])
	}
	if bytes.Equal(raw[:4], laneAccount.abi.Errors["TokenReturnedFalse"].ID.Bytes()[:4]) {
		return laneAccount.UnpackTokenReturnedFalseError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// LaneAccountBalanceUnreadable represents a BalanceUnreadable error raised by the LaneAccount contract.
type LaneAccountBalanceUnreadable struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error BalanceUnreadable()
func LaneAccountBalanceUnreadableErrorID() common.Hash {
	return common.HexToHash("0x1afa0fefc362d81af8b7ea2abc50d0ac99d6920e08d43f8722c69280154316e6")
}

// UnpackBalanceUnreadableError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error BalanceUnreadable()
func (laneAccount *LaneAccount) UnpackBalanceUnreadableError(raw []byte) (*LaneAccountBalanceUnreadable, error) {
	out := new(LaneAccountBalanceUnreadable)
	if err := laneAccount.abi.UnpackIntoInterface(out, "BalanceUnreadable", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// LaneAccountDeliveredShort represents a DeliveredShort error raised by the LaneAccount contract.
type LaneAccountDeliveredShort struct {
	Received *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error DeliveredShort(uint256 received)
func LaneAccountDeliveredShortErrorID() common.Hash {
	return common.HexToHash("0xc4fbcfb3681fc084c70cd383ad69d8d51ebc29398ade08bc6b80573566436093")
}

// UnpackDeliveredShortError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error DeliveredShort(uint256 received)
func (laneAccount *LaneAccount) UnpackDeliveredShortError(raw []byte) (*LaneAccountDeliveredShort, error) {
	out := new(LaneAccountDeliveredShort)
	if err := laneAccount.abi.UnpackIntoInterface(out, "DeliveredShort", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// LaneAccountECDSAInvalidSignature represents a ECDSAInvalidSignature error raised by the LaneAccount contract.
type LaneAccountECDSAInvalidSignature struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignature()
func LaneAccountECDSAInvalidSignatureErrorID() common.Hash {
	return common.HexToHash("0xf645eedf0193584640b6b90cb9477e4c95b98636c148a891d4c0a146dc46e75a")
}

// UnpackECDSAInvalidSignatureError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignature()
func (laneAccount *LaneAccount) UnpackECDSAInvalidSignatureError(raw []byte) (*LaneAccountECDSAInvalidSignature, error) {
	out := new(LaneAccountECDSAInvalidSignature)
	if err := laneAccount.abi.UnpackIntoInterface(out, "ECDSAInvalidSignature", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// LaneAccountECDSAInvalidSignatureLength represents a ECDSAInvalidSignatureLength error raised by the LaneAccount contract.
type LaneAccountECDSAInvalidSignatureLength struct {
	Length *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignatureLength(uint256 length)
func LaneAccountECDSAInvalidSignatureLengthErrorID() common.Hash {
	return common.HexToHash("0xfce698f7e8e5342cd615f641317bc45fe7e1e4a8b0a14dd1383ff8dc9c41917f")
}

// UnpackECDSAInvalidSignatureLengthError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignatureLength(uint256 length)
func (laneAccount *LaneAccount) UnpackECDSAInvalidSignatureLengthError(raw []byte) (*LaneAccountECDSAInvalidSignatureLength, error) {
	out := new(LaneAccountECDSAInvalidSignatureLength)
	if err := laneAccount.abi.UnpackIntoInterface(out, "ECDSAInvalidSignatureLength", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// LaneAccountECDSAInvalidSignatureS represents a ECDSAInvalidSignatureS error raised by the LaneAccount contract.
type LaneAccountECDSAInvalidSignatureS struct {
	S [32]byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ECDSAInvalidSignatureS(bytes32 s)
func LaneAccountECDSAInvalidSignatureSErrorID() common.Hash {
	return common.HexToHash("0xd78bce0cccb935155ed6428d1c13e50b7f3550fd2b66b9fe266006fea4a5e1eb")
}

// UnpackECDSAInvalidSignatureSError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ECDSAInvalidSignatureS(bytes32 s)
func (laneAccount *LaneAccount) UnpackECDSAInvalidSignatureSError(raw []byte) (*LaneAccountECDSAInvalidSignatureS, error) {
	out := new(LaneAccountECDSAInvalidSignatureS)
	if err := laneAccount.abi.UnpackIntoInterface(out, "ECDSAInvalidSignatureS", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// LaneAccountExecuteError represents a ExecuteError error raised by the LaneAccount contract.
type LaneAccountExecuteError struct {
	Index *big.Int
	Error []byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ExecuteError(uint256 index, bytes error)
func LaneAccountExecuteErrorErrorID() common.Hash {
	return common.HexToHash("0x5a1546750bc344ece535156ebbf17c8a06ed4f348e2e1ed293a251976e2c7047")
}

// UnpackExecuteErrorError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ExecuteError(uint256 index, bytes error)
func (laneAccount *LaneAccount) UnpackExecuteErrorError(raw []byte) (*LaneAccountExecuteError, error) {
	out := new(LaneAccountExecuteError)
	if err := laneAccount.abi.UnpackIntoInterface(out, "ExecuteError", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// LaneAccountLaneZeroReserved represents a LaneZeroReserved error raised by the LaneAccount contract.
type LaneAccountLaneZeroReserved struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error LaneZeroReserved()
func LaneAccountLaneZeroReservedErrorID() common.Hash {
	return common.HexToHash("0xfec7b939c480e44a42091b4b2ed4ce94d8c14f2dd89187d1b79de68abb0306a8")
}

// UnpackLaneZeroReservedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error LaneZeroReserved()
func (laneAccount *LaneAccount) UnpackLaneZeroReservedError(raw []byte) (*LaneAccountLaneZeroReserved, error) {
	out := new(LaneAccountLaneZeroReserved)
	if err := laneAccount.abi.UnpackIntoInterface(out, "LaneZeroReserved", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// LaneAccountMalformedPack represents a MalformedPack error raised by the LaneAccount contract.
type LaneAccountMalformedPack struct {
	Offset *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error MalformedPack(uint256 offset)
func LaneAccountMalformedPackErrorID() common.Hash {
	return common.HexToHash("0xb90d845d847d644e836213d64111f5365a2762d5cfe8540ef21a4b4b19eccd11")
}

// UnpackMalformedPackError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error MalformedPack(uint256 offset)
func (laneAccount *LaneAccount) UnpackMalformedPackError(raw []byte) (*LaneAccountMalformedPack, error) {
	out := new(LaneAccountMalformedPack)
	if err := laneAccount.abi.UnpackIntoInterface(out, "MalformedPack", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// LaneAccountStepFailed represents a StepFailed error raised by the LaneAccount contract.
type LaneAccountStepFailed struct {
	Position *big.Int
	Outcome  uint8
	Output   []byte
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error StepFailed(uint256 position, uint8 outcome, bytes output)
func LaneAccountStepFailedErrorID() common.Hash {
	return common.HexToHash("0x75dc4420ec0bab9cf9a14a825e0f27d10c995f4aaf6c454d8554eec852856e8c")
}

// UnpackStepFailedError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error StepFailed(uint256 position, uint8 outcome, bytes output)
func (laneAccount *LaneAccount) UnpackStepFailedError(raw []byte) (*LaneAccountStepFailed, error) {
	out := new(LaneAccountStepFailed)
	if err := laneAccount.abi.UnpackIntoInterface(out, "StepFailed", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// LaneAccountTokenReturnedFalse represents a TokenReturnedFalse error raised by the LaneAccount contract.
type LaneAccountTokenReturnedFalse struct {
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error TokenReturnedFalse()
func LaneAccountTokenReturnedFalseErrorID() common.Hash {
	return common.HexToHash("0x09395defa6c7df90aa74b19dd9be76c8f9b3b0026cab024b405fb860f1826819")
}

// UnpackTokenReturnedFalseError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error TokenReturnedFalse()
func (laneAccount *LaneAccount) UnpackTokenReturnedFalseError(raw []byte) (*LaneAccountTokenReturnedFalse, error) {
	out := new(LaneAccountTokenReturnedFalse)
	if err := laneAccount.abi.UnpackIntoInterface(out, "TokenReturnedFalse", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// MockPerpVenueMetaData contains all meta data concerning the MockPerpVenue contract.
var MockPerpVenueMetaData = bind.MetaData{
	ABI: "[{\"type\":\"constructor\",\"inputs\":[{\"name\":\"initialMarkPx\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"cancel\",\"inputs\":[{\"name\":\"orderId\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"isFilled\",\"inputs\":[{\"name\":\"orderId\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"landedCount\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"landingSeq\",\"inputs\":[{\"name\":\"orderId\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"markPx\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"orders\",\"inputs\":[{\"name\":\"orderId\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[{\"name\":\"seq\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"qty\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"fillPx\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"trader\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"cancelled\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"place\",\"inputs\":[{\"name\":\"orderId\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"qty\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"limitPx\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"setMark\",\"inputs\":[{\"name\":\"newMarkPx\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"event\",\"name\":\"Cancelled\",\"inputs\":[{\"name\":\"orderId\",\"type\":\"uint256\",\"indexed\":true,\"internalType\":\"uint256\"},{\"name\":\"seq\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"MarkUpdated\",\"inputs\":[{\"name\":\"markPx\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"Placed\",\"inputs\":[{\"name\":\"orderId\",\"type\":\"uint256\",\"indexed\":true,\"internalType\":\"uint256\"},{\"name\":\"trader\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"seq\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"},{\"name\":\"qty\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"},{\"name\":\"fillPx\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"}],\"anonymous\":false},{\"type\":\"error\",\"name\":\"DuplicateOrder\",\"inputs\":[{\"name\":\"orderId\",\"type\":\"uint256\",\"internalType\":\"uint256\"}]},{\"type\":\"error\",\"name\":\"Slippage\",\"inputs\":[{\"name\":\"limitPx\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"markPx\",\"type\":\"uint256\",\"internalType\":\"uint256\"}]},{\"type\":\"error\",\"name\":\"UnknownOrder\",\"inputs\":[{\"name\":\"orderId\",\"type\":\"uint256\",\"internalType\":\"uint256\"}]}]",
	ID:  "MockPerpVenue",
	Bin: "0x608034607957601f61066a38819003918201601f19168301916001600160401b03831184841017607d5780849260209460405283398101031260795760207fa3fd827cf0f33d443f072374f1aa9f97802fff20fdb1b392f541ad3b8fb63ae29151805f55604051908152a16040516105d890816100928239f35b5f80fd5b634e487b7160e01b5f52604160045260245ffdfe6080806040526004361015610012575f80fd5b5f3560e01c9081631d18ff241461053a575080633af634ef146104d95780633dd6aa6c1461048757806340e58ee514610389578063521211531461017a57806393e3250e14610140578063a85c38ef146100b35763b0ae325114610074575f80fd5b346100af575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126100af576020600154604051908152f35b5f80fd5b346100af5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126100af576004355f52600260205260a060405f2060ff81549160018101549060036002820154910154916040519485526020850152604084015273ffffffffffffffffffffffffffffffffffffffff81166060840152831c1615156080820152f35b346100af575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126100af5760205f54604051908152f35b346100af5760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126100af57600435602435906044355f54906101cb835f52600260205260405f2054151590565b61035d5781811061032f57506101e260015461057e565b928360015560405160a0810181811067ffffffffffffffff821117610302576040528481526020810182815273ffffffffffffffffffffffffffffffffffffffff60036040840193868552606081019433865260808201945f8652895f52600260205260405f2092518355516001830155516002820155019251167fffffffffffffffffffffffff00000000000000000000000000000000000000008354161782555115157fffffffffffffffffffffff00ffffffffffffffffffffffffffffffffffffffff74ff000000000000000000000000000000000000000083549260a01b169116179055604051938452602084015260408301527f2138c882ad95c8f7bbe8add51af315341309058a5843a4d13b0828219682097d60603393a3005b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b7f2746152a000000000000000000000000000000000000000000000000000000005f5260045260245260445ffd5b827ff7ff49d9000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b346100af5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126100af576004356103d0815f52600260205260405f2054151590565b1561045c57805f526002602052600360405f2001740100000000000000000000000000000000000000007fffffffffffffffffffffff00ffffffffffffffffffffffffffffffffffffffff8254161790557fa761582a460180d55522f9f5fdc076390a1f48a7a62a8afbd45c1bb797948edb602061044f60015461057e565b80600155604051908152a2005b7f40ddeab2000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b346100af5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126100af5760206104cf6004355f52600260205260405f2054151590565b6040519015158152f35b346100af5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126100af577fa3fd827cf0f33d443f072374f1aa9f97802fff20fdb1b392f541ad3b8fb63ae26020600435805f55604051908152a1005b346100af5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126100af576020906004355f526002825260405f20548152f35b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff81146105ab5760010190565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601160045260245ffd",
}

// MockPerpVenue is an auto generated Go binding around an Ethereum contract.
type MockPerpVenue struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *MockPerpVenue) GetABI() abi.ABI {
	return c.abi
}

// NewMockPerpVenue creates a new instance of MockPerpVenue.
func NewMockPerpVenue() *MockPerpVenue {
	parsed, err := MockPerpVenueMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &MockPerpVenue{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *MockPerpVenue) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackConstructor is the Go binding used to pack the parameters required for
// contract deployment.
//
// Solidity: constructor(uint256 initialMarkPx) returns()
func (mockPerpVenue *MockPerpVenue) PackConstructor(initialMarkPx *big.Int) []byte {
	enc, err := mockPerpVenue.abi.Pack("", initialMarkPx)
	if err != nil {
		panic(err)
	}
	return enc
}

// PackCancel is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40e58ee5.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function cancel(uint256 orderId) returns()
func (mockPerpVenue *MockPerpVenue) PackCancel(orderId *big.Int) []byte {
	enc, err := mockPerpVenue.abi.Pack("cancel", orderId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackCancel is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40e58ee5.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function cancel(uint256 orderId) returns()
func (mockPerpVenue *MockPerpVenue) TryPackCancel(orderId *big.Int) ([]byte, error) {
	return mockPerpVenue.abi.Pack("cancel", orderId)
}

// PackIsFilled is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3dd6aa6c.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function isFilled(uint256 orderId) view returns(bool)
func (mockPerpVenue *MockPerpVenue) PackIsFilled(orderId *big.Int) []byte {
	enc, err := mockPerpVenue.abi.Pack("isFilled", orderId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackIsFilled is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3dd6aa6c.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function isFilled(uint256 orderId) view returns(bool)
func (mockPerpVenue *MockPerpVenue) TryPackIsFilled(orderId *big.Int) ([]byte, error) {
	return mockPerpVenue.abi.Pack("isFilled", orderId)
}

// UnpackIsFilled is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x3dd6aa6c.
//
// Solidity: function isFilled(uint256 orderId) view returns(bool)
func (mockPerpVenue *MockPerpVenue) UnpackIsFilled(data []byte) (bool, error) {
	out, err := mockPerpVenue.abi.Unpack("isFilled", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackLandedCount is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb0ae3251.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function landedCount() view returns(uint256)
func (mockPerpVenue *MockPerpVenue) PackLandedCount() []byte {
	enc, err := mockPerpVenue.abi.Pack("landedCount")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackLandedCount is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xb0ae3251.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function landedCount() view returns(uint256)
func (mockPerpVenue *MockPerpVenue) TryPackLandedCount() ([]byte, error) {
	return mockPerpVenue.abi.Pack("landedCount")
}

// UnpackLandedCount is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xb0ae3251.
//
// Solidity: function landedCount() view returns(uint256)
func (mockPerpVenue *MockPerpVenue) UnpackLandedCount(data []byte) (*big.Int, error) {
	out, err := mockPerpVenue.abi.Unpack("landedCount", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackLandingSeq is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1d18ff24.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function landingSeq(uint256 orderId) view returns(uint256)
func (mockPerpVenue *MockPerpVenue) PackLandingSeq(orderId *big.Int) []byte {
	enc, err := mockPerpVenue.abi.Pack("landingSeq", orderId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackLandingSeq is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x1d18ff24.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function landingSeq(uint256 orderId) view returns(uint256)
func (mockPerpVenue *MockPerpVenue) TryPackLandingSeq(orderId *big.Int) ([]byte, error) {
	return mockPerpVenue.abi.Pack("landingSeq", orderId)
}

// UnpackLandingSeq is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x1d18ff24.
//
// Solidity: function landingSeq(uint256 orderId) view returns(uint256)
func (mockPerpVenue *MockPerpVenue) UnpackLandingSeq(data []byte) (*big.Int, error) {
	out, err := mockPerpVenue.abi.Unpack("landingSeq", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackMarkPx is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x93e3250e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function markPx() view returns(uint256)
func (mockPerpVenue *MockPerpVenue) PackMarkPx() []byte {
	enc, err := mockPerpVenue.abi.Pack("markPx")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMarkPx is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x93e3250e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function markPx() view returns(uint256)
func (mockPerpVenue *MockPerpVenue) TryPackMarkPx() ([]byte, error) {
	return mockPerpVenue.abi.Pack("markPx")
}

// UnpackMarkPx is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x93e3250e.
//
// Solidity: function markPx() view returns(uint256)
func (mockPerpVenue *MockPerpVenue) UnpackMarkPx(data []byte) (*big.Int, error) {
	out, err := mockPerpVenue.abi.Unpack("markPx", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackOrders is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa85c38ef.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function orders(uint256 orderId) view returns(uint256 seq, uint256 qty, uint256 fillPx, address trader, bool cancelled)
func (mockPerpVenue *MockPerpVenue) PackOrders(orderId *big.Int) []byte {
	enc, err := mockPerpVenue.abi.Pack("orders", orderId)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackOrders is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa85c38ef.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function orders(uint256 orderId) view returns(uint256 seq, uint256 qty, uint256 fillPx, address trader, bool cancelled)
func (mockPerpVenue *MockPerpVenue) TryPackOrders(orderId *big.Int) ([]byte, error) {
	return mockPerpVenue.abi.Pack("orders", orderId)
}

// OrdersOutput serves as a container for the return parameters of contract
// method Orders.
type OrdersOutput struct {
	Seq       *big.Int
	Qty       *big.Int
	FillPx    *big.Int
	Trader    common.Address
	Cancelled bool
}

// UnpackOrders is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa85c38ef.
//
// Solidity: function orders(uint256 orderId) view returns(uint256 seq, uint256 qty, uint256 fillPx, address trader, bool cancelled)
func (mockPerpVenue *MockPerpVenue) UnpackOrders(data []byte) (OrdersOutput, error) {
	out, err := mockPerpVenue.abi.Unpack("orders", data)
	outstruct := new(OrdersOutput)
	if err != nil {
		return *outstruct, err
	}
	outstruct.Seq = abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	outstruct.Qty = abi.ConvertType(out[1], new(big.Int)).(*big.Int)
	outstruct.FillPx = abi.ConvertType(out[2], new(big.Int)).(*big.Int)
	outstruct.Trader = *abi.ConvertType(out[3], new(common.Address)).(*common.Address)
	outstruct.Cancelled = *abi.ConvertType(out[4], new(bool)).(*bool)
	return *outstruct, nil
}

// PackPlace is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x52121153.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function place(uint256 orderId, uint256 qty, uint256 limitPx) returns()
func (mockPerpVenue *MockPerpVenue) PackPlace(orderId *big.Int, qty *big.Int, limitPx *big.Int) []byte {
	enc, err := mockPerpVenue.abi.Pack("place", orderId, qty, limitPx)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackPlace is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x52121153.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function place(uint256 orderId, uint256 qty, uint256 limitPx) returns()
func (mockPerpVenue *MockPerpVenue) TryPackPlace(orderId *big.Int, qty *big.Int, limitPx *big.Int) ([]byte, error) {
	return mockPerpVenue.abi.Pack("place", orderId, qty, limitPx)
}

// PackSetMark is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3af634ef.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function setMark(uint256 newMarkPx) returns()
func (mockPerpVenue *MockPerpVenue) PackSetMark(newMarkPx *big.Int) []byte {
	enc, err := mockPerpVenue.abi.Pack("setMark", newMarkPx)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSetMark is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x3af634ef.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function setMark(uint256 newMarkPx) returns()
func (mockPerpVenue *MockPerpVenue) TryPackSetMark(newMarkPx *big.Int) ([]byte, error) {
	return mockPerpVenue.abi.Pack("setMark", newMarkPx)
}

// MockPerpVenueCancelled represents a Cancelled event raised by the MockPerpVenue contract.
type MockPerpVenueCancelled struct {
	OrderId *big.Int
	Seq     *big.Int
	Raw     *types.Log // Blockchain specific contextual infos
}

const MockPerpVenueCancelledEventName = "Cancelled"

// ContractEventName returns the user-defined event name.
func (MockPerpVenueCancelled) ContractEventName() string {
	return MockPerpVenueCancelledEventName
}

// UnpackCancelledEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Cancelled(uint256 indexed orderId, uint256 seq)
func (mockPerpVenue *MockPerpVenue) UnpackCancelledEvent(log *types.Log) (*MockPerpVenueCancelled, error) {
	event := "Cancelled"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != mockPerpVenue.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(MockPerpVenueCancelled)
	if len(log.Data) > 0 {
		if err := mockPerpVenue.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range mockPerpVenue.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// MockPerpVenueMarkUpdated represents a MarkUpdated event raised by the MockPerpVenue contract.
type MockPerpVenueMarkUpdated struct {
	MarkPx *big.Int
	Raw    *types.Log // Blockchain specific contextual infos
}

const MockPerpVenueMarkUpdatedEventName = "MarkUpdated"

// ContractEventName returns the user-defined event name.
func (MockPerpVenueMarkUpdated) ContractEventName() string {
	return MockPerpVenueMarkUpdatedEventName
}

// UnpackMarkUpdatedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event MarkUpdated(uint256 markPx)
func (mockPerpVenue *MockPerpVenue) UnpackMarkUpdatedEvent(log *types.Log) (*MockPerpVenueMarkUpdated, error) {
	event := "MarkUpdated"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != mockPerpVenue.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(MockPerpVenueMarkUpdated)
	if len(log.Data) > 0 {
		if err := mockPerpVenue.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range mockPerpVenue.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// MockPerpVenuePlaced represents a Placed event raised by the MockPerpVenue contract.
type MockPerpVenuePlaced struct {
	OrderId *big.Int
	Trader  common.Address
	Seq     *big.Int
	Qty     *big.Int
	FillPx  *big.Int
	Raw     *types.Log // Blockchain specific contextual infos
}

const MockPerpVenuePlacedEventName = "Placed"

// ContractEventName returns the user-defined event name.
func (MockPerpVenuePlaced) ContractEventName() string {
	return MockPerpVenuePlacedEventName
}

// UnpackPlacedEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Placed(uint256 indexed orderId, address indexed trader, uint256 seq, uint256 qty, uint256 fillPx)
func (mockPerpVenue *MockPerpVenue) UnpackPlacedEvent(log *types.Log) (*MockPerpVenuePlaced, error) {
	event := "Placed"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != mockPerpVenue.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(MockPerpVenuePlaced)
	if len(log.Data) > 0 {
		if err := mockPerpVenue.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range mockPerpVenue.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (mockPerpVenue *MockPerpVenue) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], mockPerpVenue.abi.Errors["DuplicateOrder"].ID.Bytes()[:4]) {
		return mockPerpVenue.UnpackDuplicateOrderError(raw[4:])
	}
	if bytes.Equal(raw[:4], mockPerpVenue.abi.Errors["Slippage"].ID.Bytes()[:4]) {
		return mockPerpVenue.UnpackSlippageError(raw[4:])
	}
	if bytes.Equal(raw[:4], mockPerpVenue.abi.Errors["UnknownOrder"].ID.Bytes()[:4]) {
		return mockPerpVenue.UnpackUnknownOrderError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// MockPerpVenueDuplicateOrder represents a DuplicateOrder error raised by the MockPerpVenue contract.
type MockPerpVenueDuplicateOrder struct {
	OrderId *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error DuplicateOrder(uint256 orderId)
func MockPerpVenueDuplicateOrderErrorID() common.Hash {
	return common.HexToHash("0xf7ff49d96e641fe604e9d835095c32eaeba1db8d26cd098539b2348461ce0fa2")
}

// UnpackDuplicateOrderError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error DuplicateOrder(uint256 orderId)
func (mockPerpVenue *MockPerpVenue) UnpackDuplicateOrderError(raw []byte) (*MockPerpVenueDuplicateOrder, error) {
	out := new(MockPerpVenueDuplicateOrder)
	if err := mockPerpVenue.abi.UnpackIntoInterface(out, "DuplicateOrder", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// MockPerpVenueSlippage represents a Slippage error raised by the MockPerpVenue contract.
type MockPerpVenueSlippage struct {
	LimitPx *big.Int
	MarkPx  *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error Slippage(uint256 limitPx, uint256 markPx)
func MockPerpVenueSlippageErrorID() common.Hash {
	return common.HexToHash("0x2746152a4b5a8cbfa74a83d42c54b637196958aade7f0d4cb312a6b5919d94f8")
}

// UnpackSlippageError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error Slippage(uint256 limitPx, uint256 markPx)
func (mockPerpVenue *MockPerpVenue) UnpackSlippageError(raw []byte) (*MockPerpVenueSlippage, error) {
	out := new(MockPerpVenueSlippage)
	if err := mockPerpVenue.abi.UnpackIntoInterface(out, "Slippage", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// MockPerpVenueUnknownOrder represents a UnknownOrder error raised by the MockPerpVenue contract.
type MockPerpVenueUnknownOrder struct {
	OrderId *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error UnknownOrder(uint256 orderId)
func MockPerpVenueUnknownOrderErrorID() common.Hash {
	return common.HexToHash("0x40ddeab2f6af4f0aff74c3813ec8ddf75e28bbd22193a4f365bece4f1f503f58")
}

// UnpackUnknownOrderError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error UnknownOrder(uint256 orderId)
func (mockPerpVenue *MockPerpVenue) UnpackUnknownOrderError(raw []byte) (*MockPerpVenueUnknownOrder, error) {
	out := new(MockPerpVenueUnknownOrder)
	if err := mockPerpVenue.abi.UnpackIntoInterface(out, "UnknownOrder", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// TestTokenMetaData contains all meta data concerning the TestToken contract.
var TestTokenMetaData = bind.MetaData{
	ABI: "[{\"type\":\"constructor\",\"inputs\":[{\"name\":\"tokenDecimals\",\"type\":\"uint8\",\"internalType\":\"uint8\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"allowance\",\"inputs\":[{\"name\":\"owner\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"spender\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"approve\",\"inputs\":[{\"name\":\"spender\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"value\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"balanceOf\",\"inputs\":[{\"name\":\"account\",\"type\":\"address\",\"internalType\":\"address\"}],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"decimals\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint8\",\"internalType\":\"uint8\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"mint\",\"inputs\":[{\"name\":\"to\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"amount\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"name\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"string\",\"internalType\":\"string\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"symbol\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"string\",\"internalType\":\"string\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"totalSupply\",\"inputs\":[],\"outputs\":[{\"name\":\"\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"stateMutability\":\"view\"},{\"type\":\"function\",\"name\":\"transfer\",\"inputs\":[{\"name\":\"to\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"value\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"function\",\"name\":\"transferFrom\",\"inputs\":[{\"name\":\"from\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"to\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"value\",\"type\":\"uint256\",\"internalType\":\"uint256\"}],\"outputs\":[{\"name\":\"\",\"type\":\"bool\",\"internalType\":\"bool\"}],\"stateMutability\":\"nonpayable\"},{\"type\":\"event\",\"name\":\"Approval\",\"inputs\":[{\"name\":\"owner\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"spender\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"value\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"}],\"anonymous\":false},{\"type\":\"event\",\"name\":\"Transfer\",\"inputs\":[{\"name\":\"from\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"to\",\"type\":\"address\",\"indexed\":true,\"internalType\":\"address\"},{\"name\":\"value\",\"type\":\"uint256\",\"indexed\":false,\"internalType\":\"uint256\"}],\"anonymous\":false},{\"type\":\"error\",\"name\":\"ERC20InsufficientAllowance\",\"inputs\":[{\"name\":\"spender\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"allowance\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"needed\",\"type\":\"uint256\",\"internalType\":\"uint256\"}]},{\"type\":\"error\",\"name\":\"ERC20InsufficientBalance\",\"inputs\":[{\"name\":\"sender\",\"type\":\"address\",\"internalType\":\"address\"},{\"name\":\"balance\",\"type\":\"uint256\",\"internalType\":\"uint256\"},{\"name\":\"needed\",\"type\":\"uint256\",\"internalType\":\"uint256\"}]},{\"type\":\"error\",\"name\":\"ERC20InvalidApprover\",\"inputs\":[{\"name\":\"approver\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"ERC20InvalidReceiver\",\"inputs\":[{\"name\":\"receiver\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"ERC20InvalidSender\",\"inputs\":[{\"name\":\"sender\",\"type\":\"address\",\"internalType\":\"address\"}]},{\"type\":\"error\",\"name\":\"ERC20InvalidSpender\",\"inputs\":[{\"name\":\"spender\",\"type\":\"address\",\"internalType\":\"address\"}]}]",
	ID:  "TestToken",
	Bin: "0x60a06040523461032e57610da16020813803918261001c81610332565b93849283398101031261032e575160ff8116810361032e5761003e6040610332565b90600a8252692a32b9ba102a37b5b2b760b11b60208301526100606040610332565b6004815263151154d560e21b602082015282519091906001600160401b03811161023f57600354600181811c91168015610324575b602082101461022157601f81116102c1575b506020601f821160011461025e57819293945f92610253575b50508160011b915f199060031b1c1916176003555b81516001600160401b03811161023f57600454600181811c91168015610235575b602082101461022157601f81116101be575b50602092601f821160011461015d57928192935f92610152575b50508160011b915f199060031b1c1916176004555b608052604051610a4990816103588239608051816104f40152f35b015190505f80610122565b601f1982169360045f52805f20915f5b8681106101a6575083600195961061018e575b505050811b01600455610137565b01515f1960f88460031b161c191690555f8080610180565b9192602060018192868501518155019401920161016d565b60045f527f8a35acfbc15ff81a39ae7d344fd709f28e8600b4aa8c65c6b64bfe7fe36bd19b601f830160051c81019160208410610217575b601f0160051c01905b81811061020c5750610108565b5f81556001016101ff565b90915081906101f6565b634e487b7160e01b5f52602260045260245ffd5b90607f16906100f6565b634e487b7160e01b5f52604160045260245ffd5b015190505f806100c0565b601f1982169060035f52805f20915f5b8181106102a957509583600195969710610291575b505050811b016003556100d5565b01515f1960f88460031b161c191690555f8080610283565b9192602060018192868b01518155019401920161026e565b60035f527fc2575a0e9e593c00f959f8c92f12db2869c3395a3b0502d05e2516446f71f85b601f830160051c8101916020841061031a575b601f0160051c01905b81811061030f57506100a7565b5f8155600101610302565b90915081906102f9565b90607f1690610095565b5f80fd5b6040519190601f01601f191682016001600160401b0381118382101761023f5760405256fe6080806040526004361015610012575f80fd5b5f3560e01c90816306fdde031461079457508063095ea7b3146106e757806318160ddd146106ac57806323b872dd14610518578063313ce567146104bd57806340c10f19146103be57806370a082311461035c57806395d89b4114610169578063a9059cbb1461011a5763dd62ed3e1461008a575f80fd5b346101165760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610116576100c161090d565b73ffffffffffffffffffffffffffffffffffffffff6100de610930565b91165f52600160205273ffffffffffffffffffffffffffffffffffffffff60405f2091165f52602052602060405f2054604051908152f35b5f80fd5b346101165760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101165761015e61015461090d565b6024359033610953565b602060405160018152f35b34610116575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610116576040515f600454908160011c60018316928315610352575b6020821084146103255781855284939081156102c5575060011461024b575b5003601f017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01681019067ffffffffffffffff82118183101761021e5761021a829182604052826108c5565b0390f35b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b60045f90815291507f8a35acfbc15ff81a39ae7d344fd709f28e8600b4aa8c65c6b64bfe7fe36bd19b5b8183106102a957505081016020017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06101ce565b6020919350806001915483858801015201910190918392610275565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff001660208581019190915291151560051b840190910191507fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe090506101ce565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52602260045260245ffd5b90607f16906101af565b346101165760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101165773ffffffffffffffffffffffffffffffffffffffff6103a861090d565b165f525f602052602060405f2054604051908152f35b346101165760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610116576103f561090d565b73ffffffffffffffffffffffffffffffffffffffff16602435811561049157600254908082018092116104645760207fddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef915f9360025584845283825260408420818154019055604051908152a3005b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601160045260245ffd5b7fec442f05000000000000000000000000000000000000000000000000000000005f525f60045260245ffd5b34610116575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261011657602060405160ff7f0000000000000000000000000000000000000000000000000000000000000000168152f35b346101165760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101165761054f61090d565b610557610930565b6044359073ffffffffffffffffffffffffffffffffffffffff831692835f52600160205260405f2073ffffffffffffffffffffffffffffffffffffffff33165f5260205260405f20547fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff81036105d3575b5061015e9350610953565b83811061067857841561064c5733156106205761015e945f52600160205260405f2073ffffffffffffffffffffffffffffffffffffffff33165f526020528360405f2091039055846105c8565b7f94280d62000000000000000000000000000000000000000000000000000000005f525f60045260245ffd5b7fe602df05000000000000000000000000000000000000000000000000000000005f525f60045260245ffd5b83907ffb8f41b2000000000000000000000000000000000000000000000000000000005f523360045260245260445260645ffd5b34610116575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610116576020600254604051908152f35b346101165760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601126101165761071e61090d565b60243590331561064c5773ffffffffffffffffffffffffffffffffffffffff1690811561062057335f52600160205260405f20825f526020528060405f20556040519081527f8c5be1e5ebec7d5bd14f71427d1e84f3dd0314c0f7b2291e5b200ac8c7c3b92560203392a3602060405160018152f35b34610116575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc360112610116575f600354908160011c600183169283156108bb575b6020821084146103255781855284939081156102c55750600114610841575003601f017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01681019067ffffffffffffffff82118183101761021e5761021a829182604052826108c5565b60035f90815291507fc2575a0e9e593c00f959f8c92f12db2869c3395a3b0502d05e2516446f71f85b5b81831061089f57505081016020017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe06101ce565b602091935080600191548385880101520191019091839261086b565b90607f16906107d7565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f602060409481855280519182918282880152018686015e5f8582860101520116010190565b6004359073ffffffffffffffffffffffffffffffffffffffff8216820361011657565b6024359073ffffffffffffffffffffffffffffffffffffffff8216820361011657565b73ffffffffffffffffffffffffffffffffffffffff16908115610a1d5773ffffffffffffffffffffffffffffffffffffffff1691821561049157815f525f60205260405f20548181106109eb57817fddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef92602092855f525f84520360405f2055845f525f825260405f20818154019055604051908152a3565b827fe450d38c000000000000000000000000000000000000000000000000000000005f5260045260245260445260645ffd5b7f96c6fd1e000000000000000000000000000000000000000000000000000000005f525f60045260245ffd",
}

// TestToken is an auto generated Go binding around an Ethereum contract.
type TestToken struct {
	abi abi.ABI
}

// GetABI returns the ABI associated with this contract binding.
func (c *TestToken) GetABI() abi.ABI {
	return c.abi
}

// NewTestToken creates a new instance of TestToken.
func NewTestToken() *TestToken {
	parsed, err := TestTokenMetaData.ParseABI()
	if err != nil {
		panic(errors.New("invalid ABI: " + err.Error()))
	}
	return &TestToken{abi: *parsed}
}

// Instance creates a wrapper for a deployed contract instance at the given address.
// Use this to create the instance object passed to abigen v2 library functions Call, Transact, etc.
func (c *TestToken) Instance(backend bind.ContractBackend, addr common.Address) *bind.BoundContract {
	return bind.NewBoundContract(addr, c.abi, backend, backend, backend)
}

// PackConstructor is the Go binding used to pack the parameters required for
// contract deployment.
//
// Solidity: constructor(uint8 tokenDecimals) returns()
func (testToken *TestToken) PackConstructor(tokenDecimals uint8) []byte {
	enc, err := testToken.abi.Pack("", tokenDecimals)
	if err != nil {
		panic(err)
	}
	return enc
}

// PackAllowance is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdd62ed3e.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function allowance(address owner, address spender) view returns(uint256)
func (testToken *TestToken) PackAllowance(owner common.Address, spender common.Address) []byte {
	enc, err := testToken.abi.Pack("allowance", owner, spender)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackAllowance is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xdd62ed3e.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function allowance(address owner, address spender) view returns(uint256)
func (testToken *TestToken) TryPackAllowance(owner common.Address, spender common.Address) ([]byte, error) {
	return testToken.abi.Pack("allowance", owner, spender)
}

// UnpackAllowance is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xdd62ed3e.
//
// Solidity: function allowance(address owner, address spender) view returns(uint256)
func (testToken *TestToken) UnpackAllowance(data []byte) (*big.Int, error) {
	out, err := testToken.abi.Unpack("allowance", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackApprove is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x095ea7b3.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function approve(address spender, uint256 value) returns(bool)
func (testToken *TestToken) PackApprove(spender common.Address, value *big.Int) []byte {
	enc, err := testToken.abi.Pack("approve", spender, value)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackApprove is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x095ea7b3.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function approve(address spender, uint256 value) returns(bool)
func (testToken *TestToken) TryPackApprove(spender common.Address, value *big.Int) ([]byte, error) {
	return testToken.abi.Pack("approve", spender, value)
}

// UnpackApprove is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x095ea7b3.
//
// Solidity: function approve(address spender, uint256 value) returns(bool)
func (testToken *TestToken) UnpackApprove(data []byte) (bool, error) {
	out, err := testToken.abi.Unpack("approve", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackBalanceOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x70a08231.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function balanceOf(address account) view returns(uint256)
func (testToken *TestToken) PackBalanceOf(account common.Address) []byte {
	enc, err := testToken.abi.Pack("balanceOf", account)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackBalanceOf is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x70a08231.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function balanceOf(address account) view returns(uint256)
func (testToken *TestToken) TryPackBalanceOf(account common.Address) ([]byte, error) {
	return testToken.abi.Pack("balanceOf", account)
}

// UnpackBalanceOf is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x70a08231.
//
// Solidity: function balanceOf(address account) view returns(uint256)
func (testToken *TestToken) UnpackBalanceOf(data []byte) (*big.Int, error) {
	out, err := testToken.abi.Unpack("balanceOf", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackDecimals is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x313ce567.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function decimals() view returns(uint8)
func (testToken *TestToken) PackDecimals() []byte {
	enc, err := testToken.abi.Pack("decimals")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackDecimals is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x313ce567.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function decimals() view returns(uint8)
func (testToken *TestToken) TryPackDecimals() ([]byte, error) {
	return testToken.abi.Pack("decimals")
}

// UnpackDecimals is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x313ce567.
//
// Solidity: function decimals() view returns(uint8)
func (testToken *TestToken) UnpackDecimals(data []byte) (uint8, error) {
	out, err := testToken.abi.Unpack("decimals", data)
	if err != nil {
		return *new(uint8), err
	}
	out0 := *abi.ConvertType(out[0], new(uint8)).(*uint8)
	return out0, nil
}

// PackMint is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40c10f19.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function mint(address to, uint256 amount) returns()
func (testToken *TestToken) PackMint(to common.Address, amount *big.Int) []byte {
	enc, err := testToken.abi.Pack("mint", to, amount)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackMint is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x40c10f19.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function mint(address to, uint256 amount) returns()
func (testToken *TestToken) TryPackMint(to common.Address, amount *big.Int) ([]byte, error) {
	return testToken.abi.Pack("mint", to, amount)
}

// PackName is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06fdde03.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function name() view returns(string)
func (testToken *TestToken) PackName() []byte {
	enc, err := testToken.abi.Pack("name")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackName is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x06fdde03.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function name() view returns(string)
func (testToken *TestToken) TryPackName() ([]byte, error) {
	return testToken.abi.Pack("name")
}

// UnpackName is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x06fdde03.
//
// Solidity: function name() view returns(string)
func (testToken *TestToken) UnpackName(data []byte) (string, error) {
	out, err := testToken.abi.Unpack("name", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackSymbol is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x95d89b41.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function symbol() view returns(string)
func (testToken *TestToken) PackSymbol() []byte {
	enc, err := testToken.abi.Pack("symbol")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackSymbol is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x95d89b41.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function symbol() view returns(string)
func (testToken *TestToken) TryPackSymbol() ([]byte, error) {
	return testToken.abi.Pack("symbol")
}

// UnpackSymbol is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x95d89b41.
//
// Solidity: function symbol() view returns(string)
func (testToken *TestToken) UnpackSymbol(data []byte) (string, error) {
	out, err := testToken.abi.Unpack("symbol", data)
	if err != nil {
		return *new(string), err
	}
	out0 := *abi.ConvertType(out[0], new(string)).(*string)
	return out0, nil
}

// PackTotalSupply is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x18160ddd.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function totalSupply() view returns(uint256)
func (testToken *TestToken) PackTotalSupply() []byte {
	enc, err := testToken.abi.Pack("totalSupply")
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTotalSupply is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x18160ddd.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function totalSupply() view returns(uint256)
func (testToken *TestToken) TryPackTotalSupply() ([]byte, error) {
	return testToken.abi.Pack("totalSupply")
}

// UnpackTotalSupply is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x18160ddd.
//
// Solidity: function totalSupply() view returns(uint256)
func (testToken *TestToken) UnpackTotalSupply(data []byte) (*big.Int, error) {
	out, err := testToken.abi.Unpack("totalSupply", data)
	if err != nil {
		return new(big.Int), err
	}
	out0 := abi.ConvertType(out[0], new(big.Int)).(*big.Int)
	return out0, nil
}

// PackTransfer is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa9059cbb.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function transfer(address to, uint256 value) returns(bool)
func (testToken *TestToken) PackTransfer(to common.Address, value *big.Int) []byte {
	enc, err := testToken.abi.Pack("transfer", to, value)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTransfer is the Go binding used to pack the parameters required for calling
// the contract method with ID 0xa9059cbb.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function transfer(address to, uint256 value) returns(bool)
func (testToken *TestToken) TryPackTransfer(to common.Address, value *big.Int) ([]byte, error) {
	return testToken.abi.Pack("transfer", to, value)
}

// UnpackTransfer is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0xa9059cbb.
//
// Solidity: function transfer(address to, uint256 value) returns(bool)
func (testToken *TestToken) UnpackTransfer(data []byte) (bool, error) {
	out, err := testToken.abi.Unpack("transfer", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// PackTransferFrom is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x23b872dd.  This method will panic if any
// invalid/nil inputs are passed.
//
// Solidity: function transferFrom(address from, address to, uint256 value) returns(bool)
func (testToken *TestToken) PackTransferFrom(from common.Address, to common.Address, value *big.Int) []byte {
	enc, err := testToken.abi.Pack("transferFrom", from, to, value)
	if err != nil {
		panic(err)
	}
	return enc
}

// TryPackTransferFrom is the Go binding used to pack the parameters required for calling
// the contract method with ID 0x23b872dd.  This method will return an error
// if any inputs are invalid/nil.
//
// Solidity: function transferFrom(address from, address to, uint256 value) returns(bool)
func (testToken *TestToken) TryPackTransferFrom(from common.Address, to common.Address, value *big.Int) ([]byte, error) {
	return testToken.abi.Pack("transferFrom", from, to, value)
}

// UnpackTransferFrom is the Go binding that unpacks the parameters returned
// from invoking the contract method with ID 0x23b872dd.
//
// Solidity: function transferFrom(address from, address to, uint256 value) returns(bool)
func (testToken *TestToken) UnpackTransferFrom(data []byte) (bool, error) {
	out, err := testToken.abi.Unpack("transferFrom", data)
	if err != nil {
		return *new(bool), err
	}
	out0 := *abi.ConvertType(out[0], new(bool)).(*bool)
	return out0, nil
}

// TestTokenApproval represents a Approval event raised by the TestToken contract.
type TestTokenApproval struct {
	Owner   common.Address
	Spender common.Address
	Value   *big.Int
	Raw     *types.Log // Blockchain specific contextual infos
}

const TestTokenApprovalEventName = "Approval"

// ContractEventName returns the user-defined event name.
func (TestTokenApproval) ContractEventName() string {
	return TestTokenApprovalEventName
}

// UnpackApprovalEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Approval(address indexed owner, address indexed spender, uint256 value)
func (testToken *TestToken) UnpackApprovalEvent(log *types.Log) (*TestTokenApproval, error) {
	event := "Approval"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != testToken.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TestTokenApproval)
	if len(log.Data) > 0 {
		if err := testToken.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range testToken.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// TestTokenTransfer represents a Transfer event raised by the TestToken contract.
type TestTokenTransfer struct {
	From  common.Address
	To    common.Address
	Value *big.Int
	Raw   *types.Log // Blockchain specific contextual infos
}

const TestTokenTransferEventName = "Transfer"

// ContractEventName returns the user-defined event name.
func (TestTokenTransfer) ContractEventName() string {
	return TestTokenTransferEventName
}

// UnpackTransferEvent is the Go binding that unpacks the event data emitted
// by contract.
//
// Solidity: event Transfer(address indexed from, address indexed to, uint256 value)
func (testToken *TestToken) UnpackTransferEvent(log *types.Log) (*TestTokenTransfer, error) {
	event := "Transfer"
	if len(log.Topics) == 0 {
		return nil, bind.ErrNoEventSignature
	}
	if log.Topics[0] != testToken.abi.Events[event].ID {
		return nil, bind.ErrEventSignatureMismatch
	}
	out := new(TestTokenTransfer)
	if len(log.Data) > 0 {
		if err := testToken.abi.UnpackIntoInterface(out, event, log.Data); err != nil {
			return nil, err
		}
	}
	var indexed abi.Arguments
	for _, arg := range testToken.abi.Events[event].Inputs {
		if arg.Indexed {
			indexed = append(indexed, arg)
		}
	}
	if err := abi.ParseTopics(out, indexed, log.Topics[1:]); err != nil {
		return nil, err
	}
	out.Raw = log
	return out, nil
}

// UnpackError attempts to decode the provided error data using user-defined
// error definitions.
func (testToken *TestToken) UnpackError(raw []byte) (any, error) {
	if bytes.Equal(raw[:4], testToken.abi.Errors["ERC20InsufficientAllowance"].ID.Bytes()[:4]) {
		return testToken.UnpackERC20InsufficientAllowanceError(raw[4:])
	}
	if bytes.Equal(raw[:4], testToken.abi.Errors["ERC20InsufficientBalance"].ID.Bytes()[:4]) {
		return testToken.UnpackERC20InsufficientBalanceError(raw[4:])
	}
	if bytes.Equal(raw[:4], testToken.abi.Errors["ERC20InvalidApprover"].ID.Bytes()[:4]) {
		return testToken.UnpackERC20InvalidApproverError(raw[4:])
	}
	if bytes.Equal(raw[:4], testToken.abi.Errors["ERC20InvalidReceiver"].ID.Bytes()[:4]) {
		return testToken.UnpackERC20InvalidReceiverError(raw[4:])
	}
	if bytes.Equal(raw[:4], testToken.abi.Errors["ERC20InvalidSender"].ID.Bytes()[:4]) {
		return testToken.UnpackERC20InvalidSenderError(raw[4:])
	}
	if bytes.Equal(raw[:4], testToken.abi.Errors["ERC20InvalidSpender"].ID.Bytes()[:4]) {
		return testToken.UnpackERC20InvalidSpenderError(raw[4:])
	}
	return nil, errors.New("Unknown error")
}

// TestTokenERC20InsufficientAllowance represents a ERC20InsufficientAllowance error raised by the TestToken contract.
type TestTokenERC20InsufficientAllowance struct {
	Spender   common.Address
	Allowance *big.Int
	Needed    *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InsufficientAllowance(address spender, uint256 allowance, uint256 needed)
func TestTokenERC20InsufficientAllowanceErrorID() common.Hash {
	return common.HexToHash("0xfb8f41b23e99d2101d86da76cdfa87dd51c82ed07d3cb62cbc473e469dbc75c3")
}

// UnpackERC20InsufficientAllowanceError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InsufficientAllowance(address spender, uint256 allowance, uint256 needed)
func (testToken *TestToken) UnpackERC20InsufficientAllowanceError(raw []byte) (*TestTokenERC20InsufficientAllowance, error) {
	out := new(TestTokenERC20InsufficientAllowance)
	if err := testToken.abi.UnpackIntoInterface(out, "ERC20InsufficientAllowance", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// TestTokenERC20InsufficientBalance represents a ERC20InsufficientBalance error raised by the TestToken contract.
type TestTokenERC20InsufficientBalance struct {
	Sender  common.Address
	Balance *big.Int
	Needed  *big.Int
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InsufficientBalance(address sender, uint256 balance, uint256 needed)
func TestTokenERC20InsufficientBalanceErrorID() common.Hash {
	return common.HexToHash("0xe450d38cd8d9f7d95077d567d60ed49c7254716e6ad08fc9872816c97e0ffec6")
}

// UnpackERC20InsufficientBalanceError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InsufficientBalance(address sender, uint256 balance, uint256 needed)
func (testToken *TestToken) UnpackERC20InsufficientBalanceError(raw []byte) (*TestTokenERC20InsufficientBalance, error) {
	out := new(TestTokenERC20InsufficientBalance)
	if err := testToken.abi.UnpackIntoInterface(out, "ERC20InsufficientBalance", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// TestTokenERC20InvalidApprover represents a ERC20InvalidApprover error raised by the TestToken contract.
type TestTokenERC20InvalidApprover struct {
	Approver common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InvalidApprover(address approver)
func TestTokenERC20InvalidApproverErrorID() common.Hash {
	return common.HexToHash("0xe602df05cc75712490294c6c104ab7c17f4030363910a7a2626411c6d3118847")
}

// UnpackERC20InvalidApproverError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InvalidApprover(address approver)
func (testToken *TestToken) UnpackERC20InvalidApproverError(raw []byte) (*TestTokenERC20InvalidApprover, error) {
	out := new(TestTokenERC20InvalidApprover)
	if err := testToken.abi.UnpackIntoInterface(out, "ERC20InvalidApprover", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// TestTokenERC20InvalidReceiver represents a ERC20InvalidReceiver error raised by the TestToken contract.
type TestTokenERC20InvalidReceiver struct {
	Receiver common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InvalidReceiver(address receiver)
func TestTokenERC20InvalidReceiverErrorID() common.Hash {
	return common.HexToHash("0xec442f055133b72f3b2f9f0bb351c406b178527de2040a7d1feb4e058771f613")
}

// UnpackERC20InvalidReceiverError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InvalidReceiver(address receiver)
func (testToken *TestToken) UnpackERC20InvalidReceiverError(raw []byte) (*TestTokenERC20InvalidReceiver, error) {
	out := new(TestTokenERC20InvalidReceiver)
	if err := testToken.abi.UnpackIntoInterface(out, "ERC20InvalidReceiver", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// TestTokenERC20InvalidSender represents a ERC20InvalidSender error raised by the TestToken contract.
type TestTokenERC20InvalidSender struct {
	Sender common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InvalidSender(address sender)
func TestTokenERC20InvalidSenderErrorID() common.Hash {
	return common.HexToHash("0x96c6fd1edd0cd6ef7ff0ecc0facdf53148dc0048b57fe58af65755250a7a96bd")
}

// UnpackERC20InvalidSenderError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InvalidSender(address sender)
func (testToken *TestToken) UnpackERC20InvalidSenderError(raw []byte) (*TestTokenERC20InvalidSender, error) {
	out := new(TestTokenERC20InvalidSender)
	if err := testToken.abi.UnpackIntoInterface(out, "ERC20InvalidSender", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// TestTokenERC20InvalidSpender represents a ERC20InvalidSpender error raised by the TestToken contract.
type TestTokenERC20InvalidSpender struct {
	Spender common.Address
}

// ErrorID returns the hash of canonical representation of the error's signature.
//
// Solidity: error ERC20InvalidSpender(address spender)
func TestTokenERC20InvalidSpenderErrorID() common.Hash {
	return common.HexToHash("0x94280d62c347d8d9f4d59a76ea321452406db88df38e0c9da304f58b57b373a2")
}

// UnpackERC20InvalidSpenderError is the Go binding used to decode the provided
// error data into the corresponding Go error struct.
//
// Solidity: error ERC20InvalidSpender(address spender)
func (testToken *TestToken) UnpackERC20InvalidSpenderError(raw []byte) (*TestTokenERC20InvalidSpender, error) {
	out := new(TestTokenERC20InvalidSpender)
	if err := testToken.abi.UnpackIntoInterface(out, "ERC20InvalidSpender", raw); err != nil {
		return nil, err
	}
	return out, nil
}

// LaneAccountRuntimeHex is the code of a deployed LaneAccount.
const LaneAccountRuntimeHex = "0x6080806040526004361015610011575b005b5f3560e01c90816301ffc9a71461153557508063150b7a02146114a95780631626ba7e146113ba57806319822f7c1461121657806331242b68146111be57806334fcd5be1461104a578063453a2abc14610fc8578063602694e914610f7857806397876d0714610dd35780639d0f6f6c14610987578063b0d691fe1461093b578063b61d27f6146108a6578063bc197c81146107d8578063ca22f20e146104fa578063cc4f9a77146102ce578063d087d288146101fb578063efc9764d1461016f5763f23a6e61146100df57005b3461016b5760a07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b57610116611684565b5061011f6116a7565b5060843567ffffffffffffffff811161016b576101409036906004016117cf565b5060206040517ff23a6e61000000000000000000000000000000000000000000000000000000008152f35b5f80fd5b3461016b577ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc3601610120811261016b5760a01361016b5760a43567ffffffffffffffff811161016b576101c79036906004016117ed565b9060e43591600483101561016b576101f7926101eb92610104359260c43591611eec565b604051918291826118e0565b0390f35b3461016b575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b576040517f35567e1a0000000000000000000000000000000000000000000000000000000081523060048201525f6024820152602081604481734337084d9e255ff0702461cf8895ce9e3b5ff1085afa80156102c3575f90610290575b602090604051908152f35b506020813d6020116102bb575b816102aa6020938361171e565b8101031261016b5760209051610285565b3d915061029d565b6040513d5f823e3d90fd5b3461016b5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b5760043567ffffffffffffffff811161016b5761031d9036906004016117ed565b90610326612158565b61032e611913565b9160208301915f916060850191835b82851061034657005b84820180358060f81c9160d083166104ce57828a5260d882901c63ffffffff1689526008880160018416156104ab57506008013560601c60408a0152601c8701915b5f875260028116610497575b600416610480575b60c01c62ffffff1681019584871161045557506103be866103c6928686612607565b5a918a612971565b50600681101561042857806103e457506103df90611e72565b61033d565b906104246103f2838a612a1d565b6040519384937f75dc442000000000000000000000000000000000000000000000000000000000855260048501611e9f565b0390fd5b7f4e487b71000000000000000000000000000000000000000000000000000000005f52602160045260245ffd5b7fb90d845d000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b8382013560c01c60808a015260089091019061039c565b8483013560801c8752601090920191610394565b92905073ffffffffffffffffffffffffffffffffffffffff60408b015116610388575b877fb90d845d000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b3461016b5760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b57610531611684565b60243577ffffffffffffffffffffffffffffffffffffffffffffffff811680910361016b576044359177ffffffffffffffffffffffffffffffffffffffffffffffff831680930361016b57906105868361185e565b92610594604051948561171e565b8084526105a08161185e565b917fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe060208601930136843773ffffffffffffffffffffffffffffffffffffffff5f9416935b77ffffffffffffffffffffffffffffffffffffffffffffffff81168381101561078a578083019077ffffffffffffffffffffffffffffffffffffffffffffffff821161075d5777ffffffffffffffffffffffffffffffffffffffffffffffff604051927f35567e1a000000000000000000000000000000000000000000000000000000008452886004850152166024830152602082604481734337084d9e255ff0702461cf8895ce9e3b5ff1085afa9182156102c3575f9261072a575b50875111156106fd5767ffffffffffffffff16600582901b781fffffffffffffffffffffffffffffffffffffffffffffffe01687016020015260010177ffffffffffffffffffffffffffffffffffffffffffffffff166105e5565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52603260045260245ffd5b9091506020813d8211610755575b816107456020938361171e565b8101031261016b575190886106a2565b3d9150610738565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601160045260245ffd5b8487604051918291602083019060208452518091526040830191905f5b8181106107b5575050500390f35b825167ffffffffffffffff168452859450602093840193909201916001016107a7565b3461016b5760a07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b5761080f611684565b506108186116a7565b5060443567ffffffffffffffff811161016b57610839903690600401611876565b5060643567ffffffffffffffff811161016b5761085a903690600401611876565b5060843567ffffffffffffffff811161016b5761087b9036906004016117cf565b5060206040517fbc197c81000000000000000000000000000000000000000000000000000000008152f35b3461016b5760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b576108dd611684565b6044359067ffffffffffffffff821161016b575f61091781926109048536906004016117ed565b929061090e612158565b5a933691611799565b916020835193019160243591f11561092b57005b61093361287f565b602081519101fd5b3461016b575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b576020604051734337084d9e255ff0702461cf8895ce9e3b5ff1088152f35b3461016b5760e07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b5760043567ffffffffffffffff811161016b576109d69036906004016117ed565b9060c07fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffdc36011261016b57610a09612158565b610a1382826121e4565b91909160a43590610a2382611e16565b935a60405191610a32836116e6565b825260405160c0810181811067ffffffffffffffff821117610da65760405260243581526044356020820152606435604082015260843594856060830152608082015260c435801515810361016b5760a0820152602083015260408201526060810192600184525f5d610aa3611913565b915f9460405197602085019160608601925b828510610ad6575b888a52604051602080825281906101f79082018d61181b565b84820180358060f81c91604083166104ce57828a5260d882901c63ffffffff168452600888016001841615610d5857506008013560601c60408a0152601c8701915b5f875260028116610d44575b600416610d2d575b60c01c62ffffff168101958487116104555750610b4e86610b56928686612607565b908989612b5a565b986010885116159980519a801590610d1a575b15610d035760408b0151905b8b5190600682101561042857606081019c8d511515906020015193604083015192602001928351825191604051978895602087019889610bb491613535565b60f81b602187015260e01b7fffffffff0000000000000000000000000000000000000000000000000000000016602286015260e01b7fffffffff0000000000000000000000000000000000000000000000000000000016602685015260e01b7fffffffff0000000000000000000000000000000000000000000000000000000016602a84015260f01b7fffff00000000000000000000000000000000000000000000000000000000000016602e83015280516020819201603084015e8101603081015f9052036030017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe081018452610cac908461171e565b51158015610cef575b610ce6578151610ccf939291838f016020015e5190611e65565b985f895251610ce1578a604052610ab5565b610abd565b50509850610abd565b50610cfb825184611e65565b8d5110610cb5565b604051610d1160208261171e565b5f815290610b75565b508a516006811015610428571515610b69565b8382013560c01c60808a0152600890910190610b2c565b8483013560801c8752601090920191610b24565b92905073ffffffffffffffffffffffffffffffffffffffff60408b015116610b1857877fb90d845d000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b7f4e487b71000000000000000000000000000000000000000000000000000000005f52604160045260245ffd5b3461016b5760a07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b57610e0a611684565b60243567ffffffffffffffff811161016b57610e2a9036906004016117ed565b60449291923567ffffffffffffffff811161016b57610e4d9036906004016117ed565b93909260643593841515850361016b57610ec390610e69612158565b610e748585856128fb565b9515610f71576008965b60405197610e8b896116ca565b88525f602089015273ffffffffffffffffffffffffffffffffffffffff841660408901525f60608901525f60808901525a9188612971565b5060068110156104285760048114610f495780610f3f5750610ee69394506128fb565b9080821115610f3757610ef891611e09565b6084358110610f0c57602090604051908152f35b7fc4fbcfb3000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b50505f610ef8565b6109339086612a1d565b7f09395def000000000000000000000000000000000000000000000000000000005f5260045ffd5b5f96610e7e565b3461016b575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b57602060405177ffffffffffffffffffffffffffffffffffffffffffffffff8152f35b3461016b575f7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b576060611000612899565b54604051907fffffffffffffffffffffffffffffffff000000000000000000000000000000008160801b16825267ffffffffffffffff8160801c16602083015260c01c6040820152f35b3461016b5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b5760043567ffffffffffffffff811161016b573660238201121561016b57806004013567ffffffffffffffff811161016b573660248260051b8401011161016b576110c1612158565b5f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7d83360301905b8281101561000f5760248160051b850101358281121561016b57840160248101803573ffffffffffffffffffffffffffffffffffffffff8116810361016b578261114861113d5f9594606487960190611db8565b91905a923691611799565b92604460208551950193013591f115611163576001016110e9565b600183036111735761093361287f565b61117b61287f565b906104246040519283927f5a154675000000000000000000000000000000000000000000000000000000008452600484015260406024840152604483019061181b565b3461016b5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b5760043567ffffffffffffffff811161016b5761121061000f9136906004016117ed565b90611961565b3461016b5760607ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b5760043567ffffffffffffffff811161016b576101207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc823603011261016b5760443590734337084d9e255ff0702461cf8895ce9e3b5ff108330361135c576112d56112cc6112c46112bd610104850185600401611db8565b3691611799565b602435613b9d565b90929192613bd7565b73ffffffffffffffffffffffffffffffffffffffff1630036113525760245f915b013560401c1561132a5781602092611312575b50604051908152f35b5f80808093335af150611323612129565b5082611309565b7ffec7b939000000000000000000000000000000000000000000000000000000005f5260045ffd5b60246001916112f6565b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601c60248201527f6163636f756e743a206e6f742066726f6d20456e747279506f696e74000000006044820152fd5b3461016b5760407ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b5760243567ffffffffffffffff811161016b576112cc61140f6114179236906004016117cf565b600435613b9d565b73ffffffffffffffffffffffffffffffffffffffff1630036114815760207f1626ba7e000000000000000000000000000000000000000000000000000000005b7fffffffff0000000000000000000000000000000000000000000000000000000060405191168152f35b60207fffffffff00000000000000000000000000000000000000000000000000000000611457565b3461016b5760807ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b576114e0611684565b506114e96116a7565b5060643567ffffffffffffffff811161016b5761150a9036906004016117cf565b5060206040517f150b7a02000000000000000000000000000000000000000000000000000000008152f35b3461016b5760207ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b57600435907fffffffff00000000000000000000000000000000000000000000000000000000821680920361016b57817f01ffc9a7000000000000000000000000000000000000000000000000000000006020931490811561165a575b8115611630575b8115611606575b81156115dc575b5015158152f35b7f150b7a0200000000000000000000000000000000000000000000000000000000915014836115d5565b7f4e2312e000000000000000000000000000000000000000000000000000000000811491506115ce565b7f1626ba7e00000000000000000000000000000000000000000000000000000000811491506115c7565b7f19822f7c00000000000000000000000000000000000000000000000000000000811491506115c0565b6004359073ffffffffffffffffffffffffffffffffffffffff8216820361016b57565b6024359073ffffffffffffffffffffffffffffffffffffffff8216820361016b57565b60a0810190811067ffffffffffffffff821117610da657604052565b6080810190811067ffffffffffffffff821117610da657604052565b6060810190811067ffffffffffffffff821117610da657604052565b90601f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0910116810190811067ffffffffffffffff821117610da657604052565b67ffffffffffffffff8111610da657601f017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe01660200190565b9291926117a58261175f565b916117b3604051938461171e565b82948184528183011161016b578281602093845f960137010152565b9080601f8301121561016b578160206117ea93359101611799565b90565b9181601f8401121561016b5782359167ffffffffffffffff831161016b576020838186019501011161016b57565b907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f602080948051918291828752018686015e5f8582860101520116010190565b67ffffffffffffffff8111610da65760051b60200190565b9080601f8301121561016b57813561188d8161185e565b9261189b604051948561171e565b81845260208085019260051b82010192831161016b57602001905b8282106118c35750505090565b81358152602091820191016118b6565b9060068210156104285752565b608060406117ea93602084526118fa6020850182516118d3565b602081015182850152015191606080820152019061181b565b60405190611920826116ca565b5f6080838281528260208201528260408201528260608201520152565b6040519061194a826116e6565b5f6060838281528260208201528260408201520152565b91909161196c612158565b61197683826121e4565b61197f82612321565b15611db15761198c611913565b94604051936040850185811067ffffffffffffffff821117610da6576040525f85525f6020860152604051965b828410611a01575b50505050507f4059fec1269fcde44b64a50ffc0b1cb939592d3edceb2e32dc80962db2fea8fb9192508060206040925191015182519182526020820152a1565b6010815116159380830180358060f81c9182855263ffffffff8260d81c166020860152600884016001841615155f14611d6357506008013560601c6040850152601c8301915b5f606086015260028116611d4c575b600416611d35575b60c01c62ffffff16810191858311610455575081611a7d918686612607565b9190958190604085511615155f14611bba575050611a9961193d565b50611aa261193d565b50604051611aaf816116e6565b8482013560d081901c62ffffff908116835260b882901c81166020840181905260a083901c8216604080860191909152608884901c90921660608501819052875160e89490941c91019081028501600f0194926034161580159287019190611bb1575b508115611ba7575b8115611b84575b8115611b62575b506104555791611b4e9391611b4382600f8d96018a8a612607565b93909299878c612663565b15611b5d575b876040526119b9565b6119c1565b905062ffffff8288013560881c1662ffffff8389013560a01c1601115f611b28565b80915062ffffff8389013560b81c1662ffffff848a013560d01c16011190611b21565b8885119150611b1a565b1591505f611b12565b9290969150611bd081606086015115158a61261f565b91602085015180931115611d2c5790611c0092916010865116151580958196611d24575b50611cfb575b85612971565b9091885192600184018a52600681101561042857898115611c7c57611c25918661362e565b611c31575b5050611b54565b7f0a6de3fbc91772a96c5f46a0155d35e4dbc8fcc826d8059da90b94ddddca5d5b9160a09160405191825260208201525f6040820152608060608201525f6080820152a15f80611c2a565b5050611c89575050611b54565b7f0a6de3fbc91772a96c5f46a0155d35e4dbc8fcc826d8059da90b94ddddca5d5b91611cf13d611cc53d61040080821091180261040018611e16565b9081515f602084013e60405194859485526020850152604084015260806060840152608083019061181b565b0390a15f80611c2a565b7f4dc2e6b836d33fbe6e88e3b9a8c7f8119f2bb6a432f1ee0dfeae31a50703493a5f80a1611bfa565b90505f611bf4565b505050506119c1565b8482013560c01c6080850152600890910190611a5e565b8583013560801c6060860152601090920191611a56565b92905073ffffffffffffffffffffffffffffffffffffffff604086015116611a4757837fb90d845d000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b5050509050565b9035907fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe18136030182121561016b570180359067ffffffffffffffff821161016b5760200191813603831361016b57565b9190820391821161075d57565b90611e208261175f565b611e2d604051918261171e565b8281527fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0611e5b829461175f565b0190602036910137565b9190820180921161075d57565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff811461075d5760010190565b611eb66117ea9493606093835260208301906118d3565b816040820152019061181b565b60405190611ed082611702565b60606040835f81525f60208201520152565b6004111561042857565b949391929094611efa611ec3565b95611f03612158565b60a07ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc36011261016b5760405192611f3a846116ca565b60043580855260243560208601526044359373ffffffffffffffffffffffffffffffffffffffff8516850361016b578388917fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f611fb19460408a0198895260643560608b015260843560808b015216885287612971565b60208a0152600681101561042857808952159384156121105750611fe13d61040080821091180261040018611e16565b80515f602083013e5b6040890152611ff881611ee2565b6001811480156120eb575b6120e35760039061201381611ee2565b1492836120db575b50826120a8575b505061206f575b8360405161206b8161203f6020820194856118e0565b037fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0810183528261171e565b5190fd5b602084015161207d916135bf565b5c8015159182612097575b5050612095578080612029565b565b6120a192506135df565b5f80612088565b15801592506120ba575b505f80612022565b73ffffffffffffffffffffffffffffffffffffffff915051163b155f6120b2565b92505f61201b565b505050505050565b506120f581611ee2565b60028114801561200357508461210a89613545565b14612003565b885160068110156104285761212491612a1d565b611fea565b3d15612153573d9061213a8261175f565b91612148604051938461171e565b82523d5f602084013e565b606090565b30331480156121c7575b1561216957565b60646040517f08c379a000000000000000000000000000000000000000000000000000000000815260206004820152601b60248201527f6e6f742066726f6d2073656c66206f7220456e747279506f696e7400000000006044820152fd5b50734337084d9e255ff0702461cf8895ce9e3b5ff1083314612162565b916040519260e0840184811067ffffffffffffffff821117610da6576040525f845260208401935f8552604081015f815260608201925f845260808301935f855260a08401905f825260c08501935f855285998435968760f81c600181116122b25760011480995262ffffff8860e01c16905262ffffff8760c81c1690527fffffffffffffffffffffffffffffffff000000000000000000000000000000008660501b16905265ffffffffffff851690526020946122de575b50505060b01c62ffffff16019182116122b257565b7fb90d845d000000000000000000000000000000000000000000000000000000005f525f60045260245ffd5b9381013560c01c9093526028909201357fffffffffffffffffffffffffffffffff000000000000000000000000000000001690915260389062ffffff5f8061229d565b612329612899565b6080820151156125da577fffffffffffffffffffffffffffffffff000000000000000000000000000000008060408401511660a08401518260c0860151167fffffffffffffffff000000000000000000000000000000000000000000000000604051926020840194855260c01b1660308301526038820152602881526123b060488261171e565b51902016915b8154927fffffffffffffffffffffffffffffffff0000000000000000000000000000000081167fffffffffffffffffffffffffffffffff000000000000000000000000000000008560801b16818103612476575b50505065ffffffffffff91925060600151167fffffffffffffffff0000000000000000ffffffffffffffffffffffffffffffff77ffffffffffffffff0000000000000000000000000000000083549267ffffffffffffffff8460801c160160801b169116179055600190565b7fffffffffffffffffffffffffffffffff0000000000000000000000000000000060408501511681148061259a575b1561255457917f5731cbf02a11aa56f863989d4921b7782530a52d403e8df0efa40e2c58968068608065ffffffffffff96979360609695604051918252602082015267ffffffffffffffff85831c1660408201528460c01c87820152a160801c9077ffffffffffffffff000000000000000000000000000000007fffffffffffffffff0000000000000000000000000000000000000000000000004360c01b169116171784559083925f61240a565b925050506040915067ffffffffffffffff7f7ac9ead507623d5225503d029f9cf1717d0a376576abc6424430748c72586e4793835192835260801c166020820152a15f90565b5067ffffffffffffffff60a08501511667ffffffffffffffff8760801c1681149081156125c8575b506124a5565b67ffffffffffffffff9150145f6125c2565b7fffffffffffffffffffffffffffffffff00000000000000000000000000000000604083015116916123b6565b9093929384831161016b57841161016b578101920390565b9091815190620180008160405160011b01010260131c0191612658575b505a908082111561265257603f91030260061c90565b50505f90565b60200151015f61263c565b9093969491959660608501918251159485159561286e575b61268681878461261f565b15612860576126fa6060604089019273ffffffffffffffffffffffffffffffffffffffff845116908088519d6040519e8f94602086015260408501528484013781015f8382015203017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe081018b528a61171e565b6020875197019373ffffffffffffffffffffffffffffffffffffffff85519251169051916040519861272b8a6116ca565b89526020890152604088015260608701525f60808701526127556020830151606084015190611e65565b92518060061b908082046040149015171561075d5789958261278261279893603f6127a296519104611e65565b9115612852576020015190999897969599611e65565b8360031c90611e65565b90604051968315945b6127bd575b5050505050505050501590565b6127dd8a6127d585828d9e999a9b9c9d87878e6136ed565b97819d612607565b9590959a8761282557856127f391048a51611e65565b8952600681101561042857801561281f578861280f918961362e565b89896040529897969594986127ab565b506127b0565b7f4e487b71000000000000000000000000000000000000000000000000000000005f52601260045260245ffd5b505f90999897969599611e65565b505050505050505050505f90565b9450612879826136ab565b9461267b565b3d604051906020818301016040528082525f602083013e90565b7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff0060405160208101907fa9c4175c1910443f7362a9504624473c8e0eb6d3f3af1f4c7bac713876dcefd58252602081526128f460408261171e565b5190201690565b5f928392816040519283928337810184815203915afa612919612129565b90158015612966575b61293e576020815191818082019384920101031261016b575190565b7f1afa0fef000000000000000000000000000000000000000000000000000000005f5260045ffd5b506020815110612922565b919392938251602481166129d6575b505f809173ffffffffffffffffffffffffffffffffffffffff604086015116936060860151826040519283375a9589f1905a808211910302938491156129cd576129c992613a84565b9190565b6129c992613a56565b600416151580612a10575b612a04576129ee83613a24565b6129f8575f612980565b50505090506001905f90565b50505090506003905f90565b50608083015142116129e1565b9060068110156104285760038114612b4457600114612a85575b604073ffffffffffffffffffffffffffffffffffffffff9101511630145f14612a7a57612a6f6101845b3d8180821091180218611e16565b80515f602083013e90565b612a6f610100612a61565b612a8e81613a24565b612aeb576060810151478111612aa45750612a37565b90504790604051917fcf47918100000000000000000000000000000000000000000000000000000000602084015260248301526044820152604481526117ea60648261171e565b604073ffffffffffffffffffffffffffffffffffffffff91015116604051907f674520b60000000000000000000000000000000000000000000000000000000060208301526024820152602481526117ea60448261171e565b5050604051612b5460208261171e565b5f815290565b9392909160405194612b6b866116e6565b612b73611ec3565b86525f60208701525f60408701525f6060870152859183155f14613515575f5b81357fffffffff00000000000000000000000000000000000000000000000000000000811690600487106134e1575b507fffffffff000000000000000000000000000000000000000000000000000000006040519173ffffffffffffffffffffffffffffffffffffffff602084019416845216604082015260408152612c1a60608261171e565b519020906020860151159082195c98608088511615806134da575b806134d1575b806134bc575b6132ae575b50816132a2576020870151955b612c5f81838a88613b14565b978888108989180297888a18109586613295575b855c159485156132875760208083015101515b888b8d14918215613252575b5050613243576001875d602082015160a001511581158061323c575b15613232575f808d60018e5b612cc2611ec3565b50604051927fefc9764d0000000000000000000000000000000000000000000000000000000060208501528951602485015260208a0151604485015273ffffffffffffffffffffffffffffffffffffffff60408b015116606485015260608a0151608485015260808a015160a485015261012060c48501528a6101448501528a8c610164860137846101648c860101521860e4830152612d6181611ee2565b61010482015281610124820152612dca610164827fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f8c0116810103017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0810183528261171e565b60208151910182305af1612ddc612129565b8051810191602083019160208185031261016b57602081015167ffffffffffffffff811161016b5701926060908490031261016b5760405191612e1e83611702565b6020840151600681101561016b57835260408401519360208401948552606081015167ffffffffffffffff811161016b57602091010181601f8201121561016b57805190612e6b8261175f565b92612e79604051948561171e565b8284526020838301011161016b57815f9260208093018386015e830101526040830152508b52519880613218575b613208578115916131ff575b5080156131eb575b6131b857612ecc8760021c88611e65565b9b6113888d018d1161075d57612ee9611388808f019e01826135df565b6131b0575b509a8b8385848c8e5b188510938461319a575b505050501561315857612f148851613545565b612f1c611ec3565b5060405190602082017fefc9764d000000000000000000000000000000000000000000000000000000008152845160248401526020850151604484015273ffffffffffffffffffffffffffffffffffffffff604086015116606484015260608501516084840152608085015160a484015261012060c48401528561014484015285876101648501375f838701610164015260e48301849052825f9392600261010486950152610124820152613023610164827fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f8b0116810103017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0810183528261171e565b519082305af1613031612129565b8051810190602082019060208184031261016b57602081015167ffffffffffffffff811161016b5701916060908390031261016b576040519161307383611702565b6020810151600681101561016b57835260408101516020840152606081015167ffffffffffffffff811161016b57602091010181601f8201121561016b578051906130bd8261175f565b926130cb604051948561171e565b8284526020838301011161016b57815f9260208093018386015e83010152604082015250613111578060011b908082046002149015171561075d578b8385848c8e612ef7565b98999a50505050916131299186931561314f576135bf565b5d519260405193613139856116e6565b845218602083015260408201525f606082015290565b8381195d6135bf565b97969a94505050505060609150015161317057505050565b90919293519260405193613183856116e6565b845218602083015260408201526001606082015290565b6131a49450613b14565b8111158385848f612f01565b9b505f612eee565b5050505050505090919293505191604051926131d3846116e6565b8352186020820181905260408201525f606082015290565b508751516006811015610428571515612ebb565b9050155f612eb3565b50979b5050505050505050505050565b5061322a8b8d18600381901c90611e09565b891015612ea7565b5f808d818e612cba565b5080612cae565b50969a50505050505050505050565b90915081613263575b50885f612c92565b9050604083015181810291818304149015171561075d5760041c8a8c18105f61325b565b604060208301510151612c86565b6060810151159650612c73565b60208401515195612c53565b6132b6611ec3565b5060405160208101907fefc9764d0000000000000000000000000000000000000000000000000000000082528951602482015260208a0151604482015273ffffffffffffffffffffffffffffffffffffffff60408b015116606482015260608a0151608482015260808a015160a482015261012060c48201528861014482015288846101648301375f818a01610164015260e481018c90525f91816133bd610164827fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0601f8f60036101048b9a01528d6101248501520116810103017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0810183528261171e565b519082305af16133cb612129565b8051810192602084019160208186031261016b57602081015167ffffffffffffffff811161016b5701936060908590031261016b576040519361340d85611702565b6020810151600681101561016b57855260408101516020860152606081015167ffffffffffffffff811161016b5760209101019180601f8401121561016b5782516134578161175f565b91613465604051938461171e565b8183526020828601011161016b576020815f92828997018386015e8301015260408301525215612c465797989650505050505050604051916134a6836116e6565b825280602083015260408201525f606082015290565b506134c987838a88613b14565b8a1115612c41565b50891515612c3b565b5082612c35565b7fffffffff000000000000000000000000000000000000000000000000000000008092508760040360031b1b16165f612bc2565b73ffffffffffffffffffffffffffffffffffffffff604086015116612b93565b60068110156104285760f81b9052565b8051906006821015610428576135b96041604060208401519301519260206040519485926135768385018099613535565b60218401528051918291018484015e81015f8382015203017fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe0810183528261171e565b51902090565b9060405190602082019283526040820152604081526135b960608261171e565b8082111591826135ee57505090565b9091507f7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8116810361075d57613629905f5c9060011b611e65565b101590565b82517fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff8101939290841161075d5760209361369961368d837f300a7d46fe14c382e34fdd8f895e88780098340f3b78f52da688ab6445f1187195612a1d565b60405193849384611e9f565b0390a1016136a78151611e72565b9052565b6020810151151590816136e0575b81156136c3575090565b606081015115159150816136d5575090565b604091508101511090565b90506040815110906136b9565b92959490939583519160088316151592838094613a18575b80613a08575b1561388d5750929060208501519173ffffffffffffffffffffffffffffffffffffffff6040870151169160208251890101916020810151906060602060408301518c0101910151917fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc08b5101948d85019960608d01955b815a118c82101615613876579060205f8989828d8f98978b8d8c838183958e370180923701988280525a8752f160015f51148116156137c4575b509091613782565b5f819052153d17893b15176137d9575f6137bc565b5050955050505050506137fb91505b6020519060015f51149403909397611e09565b95821561386d575a9460408180518101031261016b57806040602073ffffffffffffffffffffffffffffffffffffffff930151910151606087015216604085015261385957506138536117ea93602084015192611e09565b91613a56565b925050505f1461386857600490565b600590565b50505050505f90565b9750505050505050506137fb91505f6020526137e8565b91939183156139f3575060205b8860208701519284519460208101516060602060408401518d0101920151927fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc08c5101978c8b9660408201975b5a6020528d82865a1091018214176139da578581818a93602088880101370181818937019360018a165f5260208a165f8d8d60608701908d5190602089015190f1156139c2577fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff5f510161395c575b936138e7565b60015f5260ff8a161561399d5760208301513b153d17156139565750505050955050505050506137fb91505b602051908860015f5114950103909397611e09565b6020518b60041c8c035a01116139565750505050955050505050506137fb9150613988565b50505050955050505050506137fb91505f8052613988565b99505050505050505050506137fb91505f602052613988565b60801615613a01575f61389a565b600161389a565b50613a12856136ab565b1561370b565b50606086015115613705565b602081511615159081613a35575090565b73ffffffffffffffffffffffffffffffffffffffff915060400151163b1590565b606001514710613a7d5780613a6e9160031c90611e09565b11613a7857600290565b600190565b5050600190565b9182516008811615613add575050506040015173ffffffffffffffffffffffffffffffffffffffff166001601f3d1114613acd573b15153d15165b15613ac8575f90565b600490565b5060205f803e60015f5114613abf565b608016151592509082613afb575b505015613af757600590565b5f90565b613b0b9192508060041c90611e09565b11155f80613aeb565b909150606081519201511515908360030293600385040361075d57613b4b9360806020613b45930151015190611e65565b9161261f565b614e20811115613b98577fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffb1e0810190811161075d57603f810290808204603f149015171561075d5760061c90565b505f90565b8151919060418303613bcd57613bc69250602082015190606060408401519301515f1a90613c9e565b9192909190565b50505f9160029190565b613be081611ee2565b80613be9575050565b613bf281611ee2565b60018103613c22577ff645eedf000000000000000000000000000000000000000000000000000000005f5260045ffd5b613c2b81611ee2565b60028103613c5f57507ffce698f7000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b600390613c6b81611ee2565b14613c735750565b7fd78bce0c000000000000000000000000000000000000000000000000000000005f5260045260245ffd5b91907f7fffffffffffffffffffffffffffffff5d576e7357a4501ddfe92f46681b20a08411613d22579160209360809260ff5f9560405194855216868401526040830152606082015282805260015afa156102c3575f5173ffffffffffffffffffffffffffffffffffffffff811615613d1857905f905f90565b505f906001905f90565b5050505f916003919056"
