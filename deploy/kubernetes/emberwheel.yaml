# Needs the Secret emberwheel-signing-key, and an image of your own: see docs/deploy.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: emberwheel
spec:
  # The autoscaler sets the number of replicas.
  selector:
    matchLabels:
      app.kubernetes.io/name: emberwheel
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  template:
    metadata:
      labels:
        app.kubernetes.io/name: emberwheel
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # 5 s to leave the Service, and up to 20 s for requests in flight.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: emberwheel
      containers:
        - name: emberwheel
          image: registry.example/emberwheel:1.1.0
          ports:
            - name: http
              containerPort: 8000
          env:
            - name: EMBERWHEEL_SIGNING_KEY_FILE
              value: /run/secrets/emberwheel/signing-key.pem
            - name: EMBERWHEEL_REDIS_URL
              value: redis://emberwheel-redis:6379/0
            # Before setting EMBERWHEEL_RATE_LIMIT, name your ingress in
            # EMBERWHEEL_TRUSTED_PROXIES, or all callers share its one allowance.
          resources:
            requests:
              cpu: 250m
              memory: 160Mi
            limits:
              cpu: "1"
              memory: 512Mi
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            preStop:
              exec:
                command: [sleep, "5"]
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: signing-key
              mountPath: /run/secrets/emberwheel
              readOnly: true
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: signing-key
          secret:
            secretName: emberwheel-signing-key
            defaultMode: 288 # 0440: the group of fsGroup reads it.
        # Several workers share their metrics here.
        - name: tmp
          emptyDir:
            medium: Memory
            sizeLimit: 16Mi
---
apiVersion: v1
kind: Service
metadata:
  name: emberwheel
spec:
  selector:
    app.kubernetes.io/name: emberwheel
  ports:
    - name: http
      port: 80
      targetPort: http
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: emberwheel
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: emberwheel
  minReplicas: 2
  maxReplicas: 10
  metrics:
    # Half of the one core that a worker can use.
    - type: Resource
      resource:
        name: cpu
        target:
          type: AverageValue
          averageValue: 500m
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: emberwheel
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: emberwheel
