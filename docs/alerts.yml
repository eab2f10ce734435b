# Prometheus alert rules for `lanes serve`, scraped as the job "lanes". runbook.md has an entry for each.
groups:
  - name: lanes
    rules:
      - alert: LanesNoLeader
        expr: sum by (sender) (lanes_ready{job="lanes"}) == 0 or absent(lanes_ready{job="lanes"})
        for: 1m
        labels: {severity: page}
      - alert: LanesCallsStuck
        expr: lanes_oldest_call_age_seconds > 300
        labels: {severity: page}
      - alert: LanesQueueFilling
        expr: lanes_queue_calls / lanes_queue_limit_calls > 0.8 or lanes_queue_bytes / lanes_queue_limit_bytes > 0.8
        for: 1m
        labels: {severity: ticket}
      - alert: LanesAtCeiling
        expr: rate(lanes_at_ceiling_seconds_total[10m]) > 0.5
        labels: {severity: ticket}
      - alert: LanesDelegateChanged
        expr: lanes_obstacle{obstacle="delegate_changed"} == 1
        labels: {severity: page}
      - alert: LanesAccountLow
        expr: lanes_account_balance_coins + lanes_deposit_coins < 24 * increase(lanes_account_fees_coins_total[1h])
        for: 10m
        labels: {severity: ticket}
      - alert: LanesRelayerLow
        expr: lanes_relayer_balance_coins < 0.25 * max_over_time(lanes_relayer_balance_coins[1d])
        for: 5m
        labels: {severity: page}
      - alert: LanesEndpointFailing
        expr: lanes_endpoint_healthy == 0
        for: 5m
        labels: {severity: ticket}
      - alert: LanesUnknownOutcomes
        expr: lanes_unknown_calls > 0
        labels: {severity: page}
      - alert: LanesCallsFailing
        expr: >-
          sum by (sender) (rate(lanes_outcomes_total{status=~"reverted|rejected|expired"}[10m]))
          / sum by (sender) (rate(lanes_outcomes_total[10m])) > 0.1
        for: 10m
        labels: {severity: ticket}
      - alert: LanesWebhookBehind
        expr: lanes_webhook_lag_seconds > 300
        labels: {severity: ticket}
      - alert: LanesRequestsForbidden
        expr: increase(lanes_http_requests_total{code=~"401|403"}[10m]) > 10
        labels: {severity: ticket}
