package devnet

import (
	"context"
	"encoding/json"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/core/vm/program"
	"github.com/ethereum/go-ethereum/rpc"
)

// SeiBank is the address of Sei's bank precompile. The Sei profile has a stand-in there, which returns
// true to any call and shows no code.
var SeiBank = common.HexToAddress("0x1001")

func seiBankCode() []byte {
	return program.New().Push(1).Push(0).Op(vm.MSTORE).Return(0, common.HashLength).Bytes()
}

// seiAPI overrides the methods whose answers Sei words differently. Its exported methods are JSON-RPC methods.
type seiAPI struct {
	geth     *rpc.Client
	autobahn bool
}

func (api seiAPI) GetCode(ctx context.Context, address common.Address, at rpc.BlockNumberOrHash) (code hexutil.Bytes, err error) {
	if address != SeiBank {
		err = api.geth.CallContext(ctx, &code, "eth_getCode", address, at)
	}
	return code, err
}

func (api seiAPI) GetBlockByNumber(ctx context.Context, number rpc.BlockNumber, full bool) (map[string]json.RawMessage, error) {
	return api.block(ctx, "eth_getBlockByNumber", number, full)
}

func (api seiAPI) GetBlockByHash(ctx context.Context, hash common.Hash, full bool) (map[string]json.RawMessage, error) {
	return api.block(ctx, "eth_getBlockByHash", hash, full)
}

// block has a zero parent hash under Autobahn.
func (api seiAPI) block(ctx context.Context, method string, args ...any) (fields map[string]json.RawMessage, err error) {
	if err = api.geth.CallContext(ctx, &fields, method, args...); fields != nil && api.autobahn {
		fields["parentHash"], err = json.Marshal(common.Hash{})
	}
	return fields, err
}
