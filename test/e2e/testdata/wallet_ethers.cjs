// Uses /rpc with ethers 6: it mints COUNT tokens of MINTER at once, and prints the id that each learned.
const assert = require('node:assert/strict')
const { Contract, JsonRpcProvider } = require('ethers6')
const { abi, buyer } = require('./wallet_common.cjs')

async function main({ URL, MINTER, COUNT }) {
  const provider = new JsonRpcProvider(URL)
  const signer = await provider.getSigner()
  const minter = new Contract(MINTER, abi, signer)

  const mint = async (_, i) => {
    const tx = await minter.mint(buyer(i))
    assert.deepEqual([tx.from, tx.to, tx.data], [signer.address, MINTER, minter.interface.encodeFunctionData('mint', [buyer(i)])])
    const events = (await tx.wait()).logs.filter((log) => log.eventName === 'Minted')
    assert.deepEqual([events.length, events[0].args.to], [1, buyer(i)])
    return { to: buyer(i), id: Number(events[0].args.id) }
  }
  const mints = await Promise.all(Array.from({ length: Number(COUNT) }, mint))

  await assert.rejects(minter.mintUpTo(buyer(0), 0), (error) => {
    assert.equal(error.code, 'CALL_EXCEPTION')
    return minter.interface.parseError(error.data).name === 'SoldOut'
  })
  await assert.rejects(signer.sendTransaction({ data: '0x00' }), /CREATE2/)

  // This is how ethers speeds a transaction up. It must not pay twice.
  const payment = await signer.sendTransaction({ to: buyer(0), value: 5 })
  await assert.rejects(signer.sendTransaction({ to: buyer(0), value: 5, nonce: payment.nonce }), /repeat and not replace/)
  await payment.wait()
  assert.equal(await provider.getBalance(buyer(0)), 5n)
  console.log(JSON.stringify({ mints }))
}

main(process.env)
