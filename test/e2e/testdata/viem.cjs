// Uses a node as an ordinary viem script would, and prints what it saw as JSON.
// NODE_PATH finds viem. URL, WS_URL, KEY and TOKEN say where to send, from whom and what.
const { createPublicClient, createWalletClient, erc20Abi, http, pad, webSocket } = require('viem')
const { generatePrivateKey, privateKeyToAccount } = require('viem/accounts')

async function main({ URL, WS_URL, KEY, TOKEN }) {
  const reader = createPublicClient({ transport: http(URL), pollingInterval: 100 })
  const wallet = createWalletClient({ account: privateKeyToAccount(KEY), transport: http(URL) })
  const to = privateKeyToAccount(generatePrivateKey()).address
  const token = { address: TOKEN, abi: erc20Abi }

  let onData
  const pushed = new Promise((resolve) => (onData = resolve))
  await createPublicClient({ transport: webSocket(WS_URL) }).transport.subscribe({
    params: ['logs', { address: TOKEN, topics: [null, null, pad(to)] }],
    onData,
  })

  const coins = await reader.waitForTransactionReceipt({ hash: await wallet.sendTransaction({ to, value: 5n }) })
  const hash = await wallet.writeContract({ ...token, functionName: 'transfer', args: [to, 7n] })
  const tokens = await reader.waitForTransactionReceipt({ hash })
  const block = await reader.getBlock({ blockHash: tokens.blockHash, includeTransactions: true })
  const logs = await reader.getContractEvents({ ...token, args: { to }, fromBlock: coins.blockNumber })

  return {
    statuses: [coins.status, tokens.status],
    coins: Number(await reader.getBalance({ address: to })),
    tokens: Number(await reader.readContract({ ...token, functionName: 'balanceOf', args: [to] })),
    inBlock: block.transactions.some((tx) => tx.hash === hash),
    logged: logs.length === 1 && logs[0].transactionHash === hash,
    pushed: (await pushed).result.transactionHash === hash,
  }
}

main(process.env).then((seen) => {
  console.log(JSON.stringify(seen))
  process.exit(0) // the socket would keep it alive
})
