package abis

import (
	"strings"
	"sync"

	"github.com/sei-lanes/lanes/internal/contracts"
)

// standardErrors are those of ERC-6093, and those that OpenZeppelin 5's tokens, access control and
// utilities raise.
const standardErrors = `
AccessControlBadConfirmation()
AccessControlEnforcedDefaultAdminDelay(uint48)
AccessControlEnforcedDefaultAdminRules()
AccessControlInvalidDefaultAdmin(address)
AccessControlUnauthorizedAccount(address,bytes32)
AccessManagedInvalidAuthority(address)
AccessManagedRequiredDelay(address,uint32)
AccessManagedUnauthorized(address)
AddressEmptyCode(address)
AddressInsufficientBalance(address)
ECDSAInvalidSignature()
ECDSAInvalidSignatureLength(uint256)
ECDSAInvalidSignatureS(bytes32)
ERC1155InsufficientBalance(address,uint256,uint256,uint256)
ERC1155InvalidApprover(address)
ERC1155InvalidArrayLength(uint256,uint256)
ERC1155InvalidOperator(address)
ERC1155InvalidReceiver(address)
ERC1155InvalidSender(address)
ERC1155MissingApprovalForAll(address,address)
ERC1363ApproveFailed(address,uint256)
ERC1363InvalidReceiver(address)
ERC1363InvalidSpender(address)
ERC1363TransferFailed(address,uint256)
ERC1363TransferFromFailed(address,address,uint256)
ERC1967InvalidAdmin(address)
ERC1967InvalidBeacon(address)
ERC1967InvalidImplementation(address)
ERC1967NonPayable()
ERC20ExceededCap(uint256,uint256)
ERC20ExceededSafeSupply(uint256,uint256)
ERC20InsufficientAllowance(address,uint256,uint256)
ERC20InsufficientBalance(address,uint256,uint256)
ERC20InvalidApprover(address)
ERC20InvalidCap(uint256)
ERC20InvalidReceiver(address)
ERC20InvalidSender(address)
ERC20InvalidSpender(address)
ERC20InvalidUnderlying(address)
ERC2612ExpiredSignature(uint256)
ERC2612InvalidSigner(address,address)
ERC3156ExceededMaxLoan(uint256)
ERC3156InvalidReceiver(address)
ERC3156UnsupportedToken(address)
ERC4626ExceededMaxDeposit(address,uint256,uint256)
ERC4626ExceededMaxMint(address,uint256,uint256)
ERC4626ExceededMaxRedeem(address,uint256,uint256)
ERC4626ExceededMaxWithdraw(address,uint256,uint256)
ERC721IncorrectOwner(address,uint256,address)
ERC721InsufficientApproval(address,uint256)
ERC721InvalidApprover(address)
ERC721InvalidOperator(address)
ERC721InvalidOwner(address)
ERC721InvalidReceiver(address)
ERC721InvalidSender(address)
ERC721NonexistentToken(uint256)
ERC721OutOfBoundsIndex(address,uint256)
ERC721UnsupportedToken(address)
EnforcedPause()
EnumerableMapNonexistentKey(bytes32)
ExpectedPause()
FailedCall()
FailedDeployment()
FailedInnerCall()
InsufficientBalance(uint256,uint256)
InvalidAccountNonce(address,uint256)
InvalidInitialization()
MathOverflowedMulDiv()
MerkleProofInvalidMultiproof()
NotInitializing()
OwnableInvalidOwner(address)
OwnableUnauthorizedAccount(address)
ProxyDeniedAdminAccess()
ReentrancyGuardReentrantCall()
SafeCastOverflowedIntDowncast(uint8,int256)
SafeCastOverflowedIntToUint(int256)
SafeCastOverflowedUintDowncast(uint8,uint256)
SafeCastOverflowedUintToInt(uint256)
SafeERC20FailedDecreaseAllowance(address,uint256,uint256)
SafeERC20FailedOperation(address)
UUPSUnauthorizedCallContext()
UUPSUnsupportedProxiableUUID(bytes32)
`

// standardEvents are those of ERC-20, ERC-721 and ERC-1155, with OpenZeppelin's names for the arguments.
const standardEvents = `
Transfer(address indexed from,address indexed to,uint256 value)
Approval(address indexed owner,address indexed spender,uint256 value)
Transfer(address indexed from,address indexed to,uint256 indexed tokenId)
Approval(address indexed owner,address indexed approved,uint256 indexed tokenId)
ApprovalForAll(address indexed owner,address indexed operator,bool approved)
TransferSingle(address indexed operator,address indexed from,address indexed to,uint256 id,uint256 value)
TransferBatch(address indexed operator,address indexed from,address indexed to,uint256[] ids,uint256[] values)
URI(string value,uint256 indexed id)
`

// standard also has the errors and events of the contracts that lanes deploys.
var standard = sync.OnceValue(func() *Set {
	s := new(Set)
	for _, e := range parseSignatures(standardErrors) {
		mustBeValid(e.declare(s.addError))
	}
	for _, e := range parseSignatures(standardEvents) {
		mustBeValid(e.declare(s.addEvent))
	}
	for _, own := range []string{contracts.EntryPointMetaData.ABI, contracts.LaneAccountMetaData.ABI, contracts.MockPerpVenueMetaData.ABI} {
		mustBeValid(s.Add([]byte(own)))
	}
	return s
})

// parseSignatures reads the lists above, which have no tuples.
func parseSignatures(list string) (entries []entry) {
	for line := range strings.Lines(strings.TrimSpace(list)) {
		name, parameters, _ := strings.Cut(strings.TrimRight(line, ")\n"), "(")
		e := entry{Name: name}
		for parameter := range strings.FieldsFuncSeq(parameters, func(r rune) bool { return r == ',' }) {
			typeName, rest, _ := strings.Cut(parameter, " ")
			name, indexed := strings.CutPrefix(rest, "indexed ")
			e.Inputs = append(e.Inputs, input{Name: name, Type: typeName, Indexed: indexed})
		}
		entries = append(entries, e)
	}
	return entries
}

func mustBeValid(err error) {
	if err != nil {
		panic("a built-in ABI " + err.Error())
	}
}
