# A cache and counters: nothing in it needs to last, and the service runs without it.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: emberwheel-redis
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: emberwheel-redis
  template:
    metadata:
      labels:
        app.kubernetes.io/name: emberwheel-redis
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10002
        runAsGroup: 10002
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: redis
          image: redis:7.4-alpine
          args: [redis-server, --save, "", --maxmemory, 64mb, --maxmemory-policy, allkeys-lru]
          ports:
            - name: redis
              containerPort: 6379
          resources:
            requests:
              cpu: 50m
              memory: 96Mi
            limits:
              cpu: "1"
              memory: 128Mi
          readinessProbe:
            tcpSocket: {port: redis}
          livenessProbe:
            exec:
              command: [redis-cli, ping]
            timeoutSeconds: 5
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
---
apiVersion: v1
kind: Service
metadata:
  name: emberwheel-redis
spec:
  selector:
    app.kubernetes.io/name: emberwheel-redis
  ports:
    - name: redis
      port: 6379
      targetPort: redis
---
# Redis has no password, so only the service may reach it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: emberwheel-redis
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: emberwheel-redis
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: emberwheel
      ports:
        - port: 6379
