apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: stammtisch-worker
spec:
  scaleTargetRef: {name: stammtisch-worker}
  minReplicaCount: 2
  maxReplicaCount: 8
  triggers:
    # Web pods report the lag, so it is known even when no worker gets anything done.
    - type: prometheus
      metricType: Value
      metadata:
        serverAddress: http://prometheus-operated.monitoring:9090
        query: max(avg_over_time(stammtisch_worker_lag_seconds{namespace="stammtisch", queue="attended"}[2m]))
        threshold: "0.5"
    # Bots that are short of time hurry their searches, which keeps the lag low.
    - type: cpu
      metricType: Utilization
      metadata: {value: "80"}
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        # After an outage of Redis the lag is large, and more workers would not help.
        scaleUp:
          policies:
            - {type: Pods, value: 2, periodSeconds: 120}
