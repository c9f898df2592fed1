apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: stammtisch
  labels:
    # As in monitor.yaml.
    release: kube-prometheus-stack
# Without the operator, what is under `spec` is a rule file as it stands.
spec:
  groups:
    - name: stammtisch
      rules:
        - alert: StammtischAbsent
          expr: absent(stammtisch_store_up)
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: No web pod is being scraped, so the service is down or its other alerts are blind.
        - alert: StammtischStoreDown
          expr: min by (namespace) (stammtisch_store_up) == 0
          for: 2m
          labels: {severity: critical}
          annotations:
            summary: Redis does not answer a web pod. Its log gives the reason.
        # Probes are left out: /readyz is a 503 in every rollout.
        - alert: StammtischRequestsFailing
          expr: >-
            sum by (namespace) (rate(stammtisch_requests_total{status=~"5..", route!~"/healthz|/readyz|/metrics"}[5m]))
            / sum by (namespace) (rate(stammtisch_requests_total{route!~"/healthz|/readyz|/metrics"}[5m])) > 0.01
          for: 10m
          labels: {severity: critical}
          annotations:
            summary: Over 1% of requests get a 5xx. Redis may be full, or short of replicas.
        # A counter with labels first appears at 1, which `increase` does not see. Hence each `unless`.
        - alert: StammtischInternalError
          expr: >-
            count by (namespace) (
              increase(stammtisch_requests_total{status="500"}[15m]) > 0
              or (stammtisch_requests_total{status="500"} > 0 unless stammtisch_requests_total offset 15m)
            )
          labels: {severity: warning}
          annotations:
            summary: A request got a 500, which is a bug. The web pod's log has its stack.
        - alert: StammtischGameDamaged
          expr: sum by (namespace) (increase(stammtisch_damaged_games_total[15m])) > 0
          labels: {severity: warning}
          annotations:
            summary: A game is damaged in storage. The log names it, and docs/repair.md says what to do.
        - alert: StammtischWakeupsDown
          expr: sum by (namespace) (stammtisch_wakeups_down) > 0
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: A process gets no wake-ups from Redis, and polls. Check that it may use pub/sub.
        - alert: StammtischTurnsLate
          expr: max by (namespace) (stammtisch_worker_lag_seconds{queue="attended"}) > 5
          for: 2m
          labels: {severity: critical}
          annotations:
            summary: People wait over 5 seconds for a bot or a clock. The workers are down, or too few.
        - alert: StammtischSearchesHurried
          expr: sum by (namespace) (rate(stammtisch_hurried_searches_total[5m])) > 0
          for: 30m
          labels: {severity: warning}
          annotations:
            summary: The strong bots have been cutting their thinking short for half an hour. Add workers.
        - alert: StammtischWebhooksLate
          expr: max by (namespace, app) (stammtisch_webhook_lag_seconds) > 60
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: >-
              Events for {{ $labels.app }} wait over a minute. Check its receiver, and the workers' way out to it.
        - alert: StammtischWebhooksFailing
          expr: >-
            sum by (namespace, app) (rate(stammtisch_webhook_deliveries_total{result="failed"}[15m]))
            / sum by (namespace, app) (rate(stammtisch_webhook_deliveries_total[15m])) > 0.1
          for: 20m
          labels: {severity: warning}
          annotations:
            summary: Over a tenth of the attempts to reach {{ $labels.app }} fail. The workers' log gives the reason.
        - alert: StammtischWebhooksGivenUp
          expr: >-
            count by (namespace, app) (
              increase(stammtisch_webhook_given_up_total[1h]) > 0
              or (stammtisch_webhook_given_up_total > 0 unless stammtisch_webhook_given_up_total offset 1h)
            )
          labels: {severity: critical}
          annotations:
            summary: A game of {{ $labels.app }} has left the store with events that were never delivered.
        # From kube-state-metrics. It is silent without the component `backup`.
        - alert: StammtischBackupOld
          expr: >-
            time() - (
              max by (namespace) (kube_cronjob_status_last_successful_time{cronjob="stammtisch-backup"})
              or max by (namespace) (kube_cronjob_created{cronjob="stammtisch-backup"})
            ) > 26 * 3600
          for: 10m
          labels: {severity: critical}
          annotations:
            summary: No backup has succeeded for 26 hours. The log of the CronJob's last pod says why.
