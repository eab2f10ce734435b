// An operator watches three senders. The test acts on each line that this prints.
const assert = require('node:assert/strict')
const { adminKey, api, browse, look, signIn } = require('./console_common.cjs')

browse(async (page) => {
  const says = (sender, text) => page.getByRole('region', { name: sender }).locator('.notice').getByText(text).waitFor()
  await signIn(page, adminKey)
  for (const sender of ['sei', 'nitro', 'geth']) await says(sender, 'All is well')

  console.log('stop the node')
  await says('nitro', 'The node does not answer')
  await says('nitro', 'Bring the node back')
  await page.getByRole('region', { name: 'nitro' }).getByText('failing').waitFor()
  await says('sei', 'All is well')
  assert.equal(await page.title(), '(1) Overview · lanes')
  await look(page, 'dead-node')

  console.log('start the node')
  await api('POST', '/senders/nitro/v1/calls?wait=true', { id: 'after', to: '0x1111111111111111111111111111111111111111', value: 1 })
  await says('nitro', 'All is well')

  console.log('kill the service')
  await says('sei', 'The service does not answer')
  await look(page, 'dead-service')
})
