{{/* Takes the root, a service, a name's stem, and a dict in which it sets caBundle unless cert-manager injects it. */}}
{{- define "hearth.certificate" -}}
{{- $root := first . }}
{{- $service := index . 1 }}
{{- $stem := index . 2 }}
{{- $result := last . }}
{{- $certificate := $root.Values.certificate }}
{{- $host := printf "hearth-%s.%s.svc" $service $root.Release.Namespace }}
{{- $secret := printf "hearth-%s-tls" $stem }}
{{- $authority := printf "hearth-%s-ca" $stem }}
{{- $metadata := include "hearth.metadata" (list $root $service (printf "%s-tls" $stem)) | nindent 2 }}
{{- $authorityMetadata := include "hearth.metadata" (list $root $service (printf "%s-ca" $stem)) | nindent 2 }}
{{- if eq $certificate.source "secret" }}
{{- $_ := required (printf "certificate.source=secret needs certificate.caBundle, the authority of %s." $secret) $certificate.caBundle | b64enc | set $result "caBundle" }}
{{- else if eq $certificate.source "helm" }}
{{- $data := (lookup "v1" "Secret" $root.Release.Namespace $secret).data }}
{{- if not $data }}
{{- $ca := genCA $authority 3650 }}
{{- $pair := genSignedCert $host nil (list $host) 3650 $ca }}
{{- $data = dict "ca.crt" (b64enc $ca.Cert) "tls.crt" (b64enc $pair.Cert) "tls.key" (b64enc $pair.Key) }}
{{- end }}
{{- $_ := set $result "caBundle" (get $data "ca.crt") }}
---
apiVersion: v1
kind: Secret
metadata: {{- $metadata }}
type: kubernetes.io/tls
data: {{- toYaml $data | nindent 2 }}
{{- else }}
{{- if not $certificate.issuerRef }}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {{- include "hearth.metadata" (list $root $service (printf "%s-self-signed" $stem)) | nindent 2 }}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {{- $authorityMetadata }}
spec:
  isCA: true
  commonName: {{ $authority }}
  duration: 87600h
  secretName: {{ $authority }}
  issuerRef: {name: hearth-{{ $stem }}-self-signed}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {{- $authorityMetadata }}
spec:
  ca: {secretName: {{ $authority }}}
{{- end }}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {{- $metadata }}
spec:
  dnsNames: [{{ $host }}]
  secretName: {{ $secret }}
  issuerRef: {{ $certificate.issuerRef | default (dict "name" $authority) | toJson }}
{{- end }}
{{- end }}
