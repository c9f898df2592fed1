apiVersion: networking.gke.io/v1
kind: GCPBackendPolicy
metadata:
  name: stammtisch
spec:
  targetRef: {group: "", kind: Service, name: stammtisch}
  default:
    # For a whole reply. The default of 30 s cuts streams and long polls.
    timeoutSec: 86400
    # As long as a leaving pod may take.
    connectionDraining: {drainingTimeoutSec: 60}
---
apiVersion: networking.gke.io/v1
kind: HealthCheckPolicy
metadata:
  name: stammtisch
spec:
  targetRef: {group: "", kind: Service, name: stammtisch}
  default:
    config:
      type: HTTP
      httpHealthCheck: {requestPath: /readyz}
