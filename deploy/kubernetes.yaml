# Replicas share nothing: any of them takes any request, and any cursor.
# First: kubectl create secret generic bifolio --from-literal=api-keys=YOUR-KEY
apiVersion: apps/v1
kind: Deployment
metadata:
  name: bifolio
spec:
  replicas: 2
  selector:
    matchLabels: { app: bifolio }
  template:
    metadata:
      labels: { app: bifolio }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      shareProcessNamespace: true # The pod's own first process then reaps what LibreOffice leaves.
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: bifolio
          image: bifolio:latest # Build the Dockerfile, push it, and name it here.
          ports:
            - { name: http, containerPort: 8000 }
          env:
            - name: BIFOLIO_API_KEYS
              valueFrom:
                secretKeyRef: { name: bifolio, key: api-keys }
            - name: MCP_ALLOWED_HOSTS # Add every name by which clients reach the service.
              value: "bifolio,bifolio:*"
          readinessProbe:
            httpGet: { path: /readyz, port: http }
          livenessProbe:
            httpGet: { path: /healthz, port: http }
          resources:
            requests: { cpu: "2", memory: 2Gi }
            limits: { cpu: "2", memory: 4Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
            - { name: home, mountPath: /home/bifolio }
      volumes:
        - { name: tmp, emptyDir: {} }
        - { name: home, emptyDir: {} }
---
apiVersion: v1
kind: Service
metadata:
  name: bifolio
spec:
  selector: { app: bifolio }
  ports:
    - { name: http, port: 8000, targetPort: http }
