// Mints COUNT tokens of MINTER at once with viem. It prints the seconds until the last receipt, and the id that
// each mint learned from its own.
const assert = require('node:assert/strict')
const { parseAbi, parseEventLogs } = require('viem')
const common = require('./wallet_common.cjs')

async function main({ URL, MINTER, COUNT }) {
  const client = await common.viemClient(URL)
  const abi = parseAbi(common.abi)
  const mint = async (_, i) => {
    const hash = await client.writeContract({ address: MINTER, abi, functionName: 'mint', args: [common.buyer(i)] })
    const receipt = await client.waitForTransactionReceipt({ hash })
    const events = parseEventLogs({ abi, logs: receipt.logs })
    assert.deepEqual([receipt.status, events.length, events[0].args.to], ['success', 1, common.buyer(i)])
    return { to: common.buyer(i), id: Number(events[0].args.id) }
  }
  const start = performance.now()
  const mints = await Promise.all(Array.from({ length: Number(COUNT) }, mint))
  console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, mints }))
}

main(process.env)
