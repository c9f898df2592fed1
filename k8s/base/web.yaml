apiVersion: apps/v1
kind: Deployment
metadata:
  name: stammtisch-web
  labels:
    app.kubernetes.io/name: stammtisch
    app.kubernetes.io/component: web
spec:
  # No `replicas`: each apply would undo the autoscaler's choice.
  minReadySeconds: 5
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels:
      app.kubernetes.io/name: stammtisch
      app.kubernetes.io/component: web
  template:
    metadata:
      labels:
        app.kubernetes.io/name: stammtisch
        app.kubernetes.io/component: web
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
    spec:
      automountServiceAccountToken: false
      # Service links would set STAMMTISCH_* variables of their own.
      enableServiceLinks: false
      # As process 1 it would lose a SIGTERM that comes before Python has started.
      shareProcessNamespace: true
      # More than STAMMTISCH_DRAIN_SECONDS plus 10. The process waits by itself, so there is no preStop hook.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        # Some runtimes take only the user from the image, and would give it the group root.
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: stammtisch
              app.kubernetes.io/component: web
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: stammtisch
              app.kubernetes.io/component: web
      containers:
        - name: stammtisch
          image: stammtisch
          args: [serve, --no-worker]
          envFrom:
            - configMapRef: {name: stammtisch-settings}
          env:
            - {name: PORT, value: "8000"}
            - name: STAMMTISCH_APPS
              valueFrom:
                secretKeyRef: {name: stammtisch-apps, key: apps, optional: true}
          ports:
            - {name: http, containerPort: 8000}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            timeoutSeconds: 2
            failureThreshold: 90
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 3
            timeoutSeconds: 3
          # Not /readyz: a restart would not bring Redis back.
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          # For one process with its 10,000 streams. A CPU limit would only add pauses.
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 768Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {medium: Memory, sizeLimit: 64Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: stammtisch
spec:
  selector:
    app.kubernetes.io/name: stammtisch
    app.kubernetes.io/component: web
  ports:
    - {name: http, port: 80, targetPort: http, appProtocol: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: stammtisch-web
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: stammtisch-web}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
  behavior:
    # The streams of a pod that leaves all reconnect to the others.
    scaleDown:
      policies:
        - {type: Pods, value: 1, periodSeconds: 120}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: stammtisch-web
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: stammtisch
      app.kubernetes.io/component: web
