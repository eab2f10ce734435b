// What the console's scripts share. URL is the service, KEY an admin key, and SCREENSHOTS a directory for pictures, if any are wanted.
const assert = require('node:assert/strict')
const { chromium } = require('playwright-core')

const { URL: service, KEY: adminKey, CHROMIUM, SCREENSHOTS } = process.env
const wide = { width: 1280, height: 800 }
const narrow = { width: 360, height: 740 }

async function api(method, path, body) {
  const response = await fetch(service + path, { method, headers: { Authorization: `Bearer ${adminKey}` }, body: JSON.stringify(body) })
  const answer = await response.json()
  assert(response.ok, JSON.stringify(answer))
  return answer
}

// signIn uses the keyboard alone.
async function signIn(page, key) {
  await page.getByLabel('API key').waitFor()
  await page.keyboard.type(key)
  await page.keyboard.press('Enter')
}

// look checks that the screen fits a phone, and takes its pictures.
async function look(page, name) {
  for (const [label, size] of Object.entries({ narrow, wide })) {
    await page.setViewportSize(size)
    assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${name} scrolls sideways when ${label}`)
    if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/${name}-${label}.png`, fullPage: true })
  }
}

// browse runs a story in a new browser. It fails if the page throws, breaks its security policy or asks another origin.
async function browse(story) {
  // Chromium calls its maker by itself. It is given no name to resolve, so nothing leaves this machine.
  const args = ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1']
  const browser = await chromium.launch({ executablePath: CHROMIUM, args })
  const page = await (await browser.newContext({ viewport: wide })).newPage()
  page.setDefaultTimeout(90_000)
  const faults = []
  page.on('pageerror', (error) => faults.push(error.stack))
  page.on('console', (message) => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()))
  page.on('request', (request) => new URL(request.url()).origin === service || faults.push(`asked ${request.url()}`))
  try {
    await page.goto(`${service}/console`)
    await story(page)
    assert.deepEqual(faults, [])
  } catch (error) {
    console.error(error, faults, await page.locator('body').innerText())
    process.exitCode = 1
  }
  await browser.close()
}

module.exports = { adminKey, api, browse, look, signIn }
