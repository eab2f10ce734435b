// Pays with viem and with ethers, prints the two hashes, and then prints how each wait ended.
const { JsonRpcProvider } = require('ethers6')
const { buyer, viemClient } = require('./wallet_common.cjs')

async function main({ URL }) {
  const client = await viemClient(URL)
  const signer = await new JsonRpcProvider(URL, undefined, { pollingInterval: 100 }).getSigner()
  const hash = await client.sendTransaction({ to: buyer(0), value: 1n })
  const tx = await signer.sendTransaction({ to: buyer(0), value: 1n })
  console.log('sent', hash, tx.hash)
  const [viem, ethers] = await Promise.all([
    client.waitForTransactionReceipt({ hash, pollingInterval: 100 }),
    tx.wait().catch((error) => error),
  ])
  console.log('ended', viem.status, viem.callStatus, viem.transactionHash === hash, ethers.code)
}

main(process.env)
