# A base. An overlay names the image and fills in the secrets; see docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: prowl

labels:
  - pairs:
      app.kubernetes.io/name: prowl
    includeSelectors: true

resources:
  - namespace.yaml
  - primary.yaml
  - replicas.yaml
  - proxy.yaml
  - ../proxy

# Empty on purpose: with no token Prowl refuses to start, and so does the proxy with no certificate.
secretGenerator:
  - name: prowl-tokens
    literals: [admin-token=, read-token=, game-token=]
    # It keeps its name, so a changed token reaches the running pods and replaces none.
    options: {disableNameSuffixHash: true}
  - name: prowl-tls
    literals: [tls.crt=, tls.key=]

# Variables for the primary and the replicas alike.
configMapGenerator:
  - name: prowl-settings
    literals:
      # The replicas know all three, since a designer's ticks and queries reach them too.
      - PROWL_ADMIN_TOKEN_FILE=/etc/prowl/admin-token
      - PROWL_READ_TOKEN_FILE=/etc/prowl/read-token
      - PROWL_GAME_TOKEN_FILE=/etc/prowl/game-token
      # Time for the proxy and the Services to see that a pod is stopping.
      - PROWL_STOP_DELAY=5
