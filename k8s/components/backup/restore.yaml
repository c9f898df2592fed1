# A place to list, copy and import the backups from. docs/repair.md has the steps.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: stammtisch-restore
spec:
  replicas: 0
  strategy: {type: Recreate}
  selector:
    matchLabels:
      app.kubernetes.io/name: stammtisch
      app.kubernetes.io/component: restore
  template:
    metadata:
      labels:
        app.kubernetes.io/name: stammtisch
        app.kubernetes.io/component: restore
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      shareProcessNamespace: true
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: stammtisch
          image: stammtisch
          command: [sleep, infinity]
          workingDir: /backups
          envFrom:
            - configMapRef: {name: stammtisch-settings}
          env: []
          resources:
            requests: {cpu: 100m, memory: 96Mi}
            limits: {memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: backups, mountPath: /backups}
            - {name: redis-tls, mountPath: /etc/redis-tls, readOnly: true}
      volumes:
        - name: backups
          persistentVolumeClaim: {claimName: stammtisch-backups}
        - name: redis-tls
          secret: {secretName: stammtisch-redis-tls, optional: true}
