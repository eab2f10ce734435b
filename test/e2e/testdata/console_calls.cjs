// An operator and an auditor use the console of one sender. TOKEN is a token with 6 decimals, and READ_KEY the auditor's key.
const assert = require('node:assert/strict')
const { readFile } = require('node:fs/promises')
const { adminKey, api, browse, look, signIn } = require('./console_common.cjs')

const [ada, bo] = ['0x1111111111111111111111111111111111111111', '0x2222222222222222222222222222222222222222']
const hostile = '=<img src=x onerror="alert(1)">/?#&'
const payout = (id, to, amount) => ({ id, to: process.env.TOKEN, function: 'transfer(address,uint256)', args: [to, amount] })

browse(async (page) => {
  const see = (text) => page.locator('main').getByText(text).filter({ visible: true }).first().waitFor()
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).press('Enter')
  const follow = (name) => page.getByRole('link', { name, exact: true }).first().press('Enter')
  const dialog = page.getByRole('dialog')
  const isPaused = async () => (await api('GET', '/v1/status')).paused === true
  const listed = async (...ids) => {
    await page.getByText(new RegExp(`^Page 1 · ${ids.length} call`)).waitFor()
    assert.deepEqual((await page.locator('td.id a').allInnerTexts()).sort(), ids.sort())
  }
  const search = async (text) => {
    await page.getByLabel('Id or address').fill(text)
    await Promise.all([page.waitForRequest((request) => request.url().includes(encodeURIComponent(text))), page.keyboard.press('Enter')])
  }

  await signIn(page, 'a wrong key')
  await see('does not know this key')
  await look(page, 'sign-in')
  await signIn(page, adminKey)
  await see('All is well')
  assert.equal(await page.evaluate(() => document.cookie + JSON.stringify([localStorage, sessionStorage])), '[{},{}]')
  await follow('Calls')
  await see('No calls yet')
  await look(page, 'no-calls')

  await follow('Overview')
  await press('Pause')
  await look(page, 'confirmation')
  await press('Go back', dialog)
  assert(!(await isPaused()))
  await press('Pause')
  await press('Pause', dialog)
  await see('Sending is paused')
  assert(await isPaused())

  await api('POST', '/v1/calls', [payout('ada-march', ada, 1_250_500_000), payout('bo-march', bo, 7), payout(hostile, bo, 8)])
  await follow('Calls')
  await listed('ada-march', 'bo-march', hostile)
  await look(page, 'calls')
  await follow(hostile)
  await see('Sending is paused')
  assert.equal(await page.locator('h1').innerText(), hostile)
  await look(page, 'pending-call')
  await press('Cancel call')
  assert.equal(await page.locator('main img, dialog img').count(), 0)
  await press('Cancel call', dialog)
  await see('It was cancelled')

  // The call's page stays open, and is not reloaded, while another tab resumes.
  await follow('Calls')
  await follow('ada-march')
  await see('pending')
  const other = await page.context().newPage()
  await other.goto(`${process.env.URL}/console`)
  await press('Resume', other)
  await press('Resume', other.getByRole('dialog'))
  await other.getByText('Resumed the service.').waitFor()
  await other.close()
  await see('It ran and succeeded')
  const { tx } = await api('GET', '/v1/calls/ada-march')
  await Promise.all([tx, '1,250.5', 'Transfer', '1250500000'].map(see))
  await look(page, 'call')

  await follow('Calls')
  await search(bo)
  await listed('bo-march', hostile)
  const [download] = await Promise.all([page.waitForEvent('download'), press('Export CSV')])
  const sheet = await readFile(await download.path(), 'utf8')
  assert.equal(sheet.trim().split('\n').length, 3, sheet)
  assert(sheet.includes('0.000007') && sheet.includes(`"'=<img`), sheet)
  await search('ada-march')
  await listed('ada-march')
  await search('nobody')
  await see('No call matches')

  await press('Sign out')
  await signIn(page, process.env.READ_KEY)
  await follow('Overview')
  await see('All is well')
  await press('Pause')
  await page.getByText('A read key cannot pause').waitFor()
  assert.equal(await page.evaluate(async () => (await fetch('v1/pause', { method: 'POST' })).status), 403)
  assert(!(await isPaused()))
  await look(page, 'overview')
})
