# Pays payouts/BATCH.csv from GitHub Actions. Copy this to .github/workflows/ in the repository that holds the files.
#
# It keeps no cache and no journal. --adopt reads from the chain what earlier jobs paid, and --resume pays the rest.
# So a job that failed or was cancelled can be run again, and nobody is paid twice.
#
# ARCHIVE_RPC_URL must be an archive endpoint, because each job reads the account's whole history and Sei's nodes keep
# about half a day. If the endpoint lacks any of it, the job sends no payment and exits 2.
#
# Keep the same RELAYER_MNEMONIC, which is the key to the batch names and ids on chain. Never rename a file that has been
# paid: a new name is a new batch, and pays every row again.
name: payouts

on:
  workflow_dispatch:
    inputs:
      batch:
        description: The file in payouts/ to pay, without .csv, such as 2027-01
        required: true

permissions:
  contents: read

# A job shuts out any other that is paying from the account, so let each one finish.
concurrency: payouts

jobs:
  pay:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    environment: payouts
    steps:
      - uses: actions/checkout@v5
      - uses: actions/checkout@v5
        with:
          repository: sei-lanes/lanes
          ref: ${{ vars.LANES_COMMIT }} # one that you have reviewed, since it is given the account's key
          path: lanes-source
      - uses: actions/setup-go@v6
        with:
          go-version-file: lanes-source/go.mod
          cache: false
      - run: go install -C lanes-source ./cmd/lanes
      - run: lanes submit "payouts/$BATCH.csv" --batch "$BATCH" --resume --adopt --yes --results results.csv
        env:
          BATCH: ${{ inputs.batch }}
          LANES_CHAIN_ID: 1328 # Sei's testnet. A mainnet also needs ALLOW_MAINNET: 1
          LANES_RPC_URL: ${{ secrets.ARCHIVE_RPC_URL }}
          TRADER_PRIVATE_KEY: ${{ secrets.TRADER_PRIVATE_KEY }}
          RELAYER_MNEMONIC: ${{ secrets.RELAYER_MNEMONIC }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: results-${{ github.run_attempt }}
          path: results.csv
