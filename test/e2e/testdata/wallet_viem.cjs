// Uses /rpc with viem, beyond plain mints. MINTER has minted nothing yet.
const assert = require('node:assert/strict')
const { ContractFunctionRevertedError, parseAbi, parseEventLogs } = require('viem')
const common = require('./wallet_common.cjs')

async function main({ URL, MINTER }) {
  const client = await common.viemClient(URL)
  const abi = parseAbi(common.abi)
  const mint = (i) => ({ to: MINTER, abi, functionName: 'mint', args: [common.buyer(i)] })
  const soldOut = { to: MINTER, abi, functionName: 'mintUpTo', args: [common.buyer(9), 0n] }
  const minted = (receipts) => receipts.map(({ logs }) => parseEventLogs({ abi, logs }).map(({ args }) => Number(args.id)))
  const send = async (batch) => client.waitForCallsStatus({ ...(await client.sendCalls(batch)), pollingInterval: 50 })
  const failure = (promise) => promise.then(() => assert.fail('it should have failed'), (error) => error)
  const codeOf = async (promise) => (await failure(promise)).walk((error) => typeof error.code === 'number').code

  assert.deepEqual(await client.getCapabilities(), { [client.chain.id]: { atomic: { status: 'supported' } } })
  assert.deepEqual(await client.getCapabilities({ chainId: 5 }), undefined)

  const atomic = await send({ id: '0xa1', forceAtomic: true, calls: [mint(1), mint(2)], capabilities: { paymasterService: { optional: true } } })
  assert.deepEqual([atomic.id, atomic.statusCode, atomic.atomic, atomic.chainId], ['0xa1', 200, true, client.chain.id])
  assert.deepEqual(minted(atomic.receipts), [[1, 2]])

  const ordered = await send({ calls: [mint(3), mint(4), mint(5)] })
  assert.deepEqual([ordered.statusCode, ordered.atomic, minted(ordered.receipts)], [200, false, [[3], [4], [5]]])
  const bundle = await client.getTransactionReceipt({ hash: ordered.receipts[0].transactionHash })
  assert.equal(bundle.blockHash, ordered.receipts[0].blockHash)

  const partly = await send({ calls: [mint(6), soldOut, mint(7)] })
  assert.deepEqual([partly.statusCode, minted(partly.receipts)], [600, [[6], [7]]])
  assert.deepEqual(partly.outcomes.map(({ callStatus }) => callStatus), ['succeeded', 'rejected', 'succeeded'])

  const offChain = await send({ id: '0xa2', calls: [soldOut] })
  assert.deepEqual([offChain.statusCode, offChain.receipts], [400, []])

  const lastOne = { id: '0xa3', forceAtomic: true, calls: [{ ...soldOut, args: [common.buyer(8), 8n] }] }
  assert.equal((await send(lastOne)).statusCode, 200)
  for (const [code, batch] of [
    [3, { forceAtomic: true, calls: [mint(9), soldOut] }],
    [4100, { account: common.buyer(1), calls: [mint(9)] }],
    [5700, { calls: [mint(9)], capabilities: { paymasterService: { url: 'x' } } }],
    [5710, { chain: { ...client.chain, id: 5 }, calls: [mint(9)] }],
    [5720, lastOne], // it would now revert
    [5720, { id: '0xa1', forceAtomic: true, calls: [mint(1), mint(2)] }],
    [5720, { id: '0xa1', calls: [mint(9)] }],
    [5720, { id: '0xa2', calls: [soldOut] }], // /v1/calls would try it again
    [5740, { calls: Array(257).fill(mint(9)) }],
    [5740, { forceAtomic: true, calls: Array(2).fill({ to: MINTER, data: `0x${'00'.repeat(70_000)}` }) }],
    [-32602, { calls: [{ data: '0x00' }] }],
    [-32602, { calls: [] }],
  ]) {
    assert.equal(await codeOf(client.sendCalls(batch)), code)
  }
  assert.equal(await codeOf(client.getCallsStatus({ id: '0xa4' })), 5730)

  const racing = await Promise.allSettled(Array.from({ length: 8 }, () => send({ id: '0xa5', calls: [mint(9)] })))
  assert.equal(racing.filter(({ status }) => status === 'fulfilled').length, 1)

  const { to, ...write } = soldOut
  const revert = (await failure(client.writeContract({ address: to, ...write }))).walk((error) => error instanceof ContractFunctionRevertedError)
  assert.deepEqual([revert.data.errorName, revert.data.args], ['SoldOut', [0n, common.buyer(9)]])
  assert.match((await failure(client.deployContract({ abi, bytecode: '0x00' }))).message, /CREATE2/)
  assert.match((await failure(client.signMessage({ message: 'x' }))).message, /signs nothing/)

  const hash = await client.sendTransaction({ to: common.buyer(1), value: 5n, nonce: 0, gasPrice: 1n })
  assert.equal((await client.waitForTransactionReceipt({ hash })).status, 'success')
  assert.equal((await client.getTransaction({ hash })).value, 5n)
  assert.equal(await client.getBalance({ address: common.buyer(1) }), 5n)
  assert.equal(await client.readContract({ address: MINTER, abi, functionName: 'lastId' }), 9n)
}

main(process.env)
