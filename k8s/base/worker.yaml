apiVersion: apps/v1
kind: Deployment
metadata:
  name: stammtisch-worker
  labels:
    app.kubernetes.io/name: stammtisch
    app.kubernetes.io/component: worker
spec:
  # No `replicas`: each apply would undo the autoscaler's choice.
  minReadySeconds: 5
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels:
      app.kubernetes.io/name: stammtisch
      app.kubernetes.io/component: worker
  template:
    metadata:
      labels:
        app.kubernetes.io/name: stammtisch
        app.kubernetes.io/component: worker
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8001"
    spec:
      automountServiceAccountToken: false
      # Service links would set STAMMTISCH_* variables of their own.
      enableServiceLinks: false
      # As process 1 it would lose a SIGTERM that comes before Python has started.
      shareProcessNamespace: true
      # A worker only finishes the move in hand.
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
              app.kubernetes.io/component: worker
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: stammtisch
              app.kubernetes.io/component: worker
      containers:
        - name: stammtisch
          image: stammtisch
          args: [worker]
          envFrom:
            - configMapRef: {name: stammtisch-settings}
          env:
            - {name: STAMMTISCH_WORKER_PORT, value: "8001"}
            - name: STAMMTISCH_APPS
              valueFrom:
                secretKeyRef: {name: stammtisch-apps, key: apps, optional: true}
          ports:
            - {name: http, containerPort: 8001}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            timeoutSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          resources:
            requests: {cpu: 500m, memory: 128Mi}
            limits: {memory: 384Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: stammtisch-worker
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: stammtisch-worker}
  minReplicas: 2
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: stammtisch-worker
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: stammtisch
      app.kubernetes.io/component: worker
