// What the scripts that use /rpc share. NODE_PATH finds the libraries. URL holds the key as its password.
const abi = [
  'function mint(address to) returns (uint256 id)',
  'function mintUpTo(address to, uint256 cap) returns (uint256 id)',
  'function ownerOf(uint256 id) view returns (address)',
  'function lastId() view returns (uint256)',
  'event Minted(address indexed to, uint256 id)',
  'error SoldOut(uint256 cap, address buyer)',
]

const buyer = (i) => `0x${(1_000_000 + i).toString().padStart(40, '1')}`

// viemClient is set up as viem's own guide does for a node that holds the account.
async function viemClient(url) {
  const { createWalletClient, defineChain, http, publicActions } = require('viem')
  const bare = createWalletClient({ transport: http(url) })
  const [account] = await bare.getAddresses()
  const chain = defineChain({ id: await bare.getChainId(), name: 'test', nativeCurrency: {}, rpcUrls: { default: { http: [url] } } })
  return createWalletClient({ account, chain, transport: http() }).extend(publicActions)
}

module.exports = { abi, buyer, viemClient }
