# Tests the GPUs that Kubernetes gives the pod. Set the image, the node and the number of GPUs.
# The pod's log is the running account and the verdict; its exit code is gpuvet's.
apiVersion: batch/v1
kind: Job
metadata:
  name: gpuvet
spec:
  backoffLimit: 0 # a pass on the second try must not hide a failure
  activeDeadlineSeconds: 1800
  template:
    spec:
      restartPolicy: Never
      nodeSelector:
        kubernetes.io/hostname: the-node-to-test
      tolerations:
        # By convention, a GPU node's taint is named after its resource.
        - key: nvidia.com/gpu
          operator: Exists
        - key: amd.com/gpu
          operator: Exists
        - key: gpu.intel.com/i915
          operator: Exists
        - key: gpu.intel.com/xe
          operator: Exists
        - key: node.kubernetes.io/unschedulable # a cordoned node can be tested
          operator: Exists
      containers:
        - name: gpuvet
          image: gpuvet:latest
          imagePullPolicy: IfNotPresent
          args:
            - --expect-devices=1
            - --deadline=20m
            - --label=$(NODE_NAME)
            - --json=/reports/$(NODE_NAME).json
          env:
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
          resources:
            requests:
              cpu: "2"
              memory: 2Gi
            limits:
              nvidia.com/gpu: 1 # or amd.com/gpu, gpu.intel.com/i915 or gpu.intel.com/xe
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: reports
              mountPath: /reports
      volumes:
        - name: reports
          emptyDir: {} # a shared volume here collects the reports for `gpuvet report`
