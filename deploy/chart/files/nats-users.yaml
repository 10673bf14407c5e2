# Generated from deploy/*.ts by `npm run generate`. Do not edit.
- user: watcher
  passwordVariable: NATS_PASSWORD_WATCHER
  permissions:
    publish:
      allow:
        - hearth.v1.@CLUSTER@.object.>
        - hearth.v1.@CLUSTER@.watch.>
        - hearth.v1.@CLUSTER@.service._._.watcher.*
        - $JS.API.STREAM.INFO.HEARTH_@CLUSTER@
        - $JS.API.STREAM.MSG.GET.HEARTH_@CLUSTER@
        - $JS.API.CONSUMER.CREATE.HEARTH_@CLUSTER@.>
        - $JS.API.CONSUMER.DELETE.HEARTH_@CLUSTER@.*
        - $JS.API.CONSUMER.MSG.NEXT.HEARTH_@CLUSTER@.*
        - $JS.API.STREAM.CREATE.HEARTH_@CLUSTER@
        - $JS.API.STREAM.UPDATE.HEARTH_@CLUSTER@
    subscribe:
      allow:
        - _INBOX.watcher.>
        - hearth.v1.@CLUSTER@.object.>
        - hearth.v1.@CLUSTER@.watch.>
- user: lineage-labeller
  passwordVariable: NATS_PASSWORD_LINEAGE_LABELLER
  permissions:
    publish:
      allow:
        - hearth.v1.@CLUSTER@.lineage.>
        - hearth.v1.@CLUSTER@.service._._.lineage-labeller.*
        - $JS.API.STREAM.INFO.HEARTH_@CLUSTER@
        - $JS.API.STREAM.MSG.GET.HEARTH_@CLUSTER@
        - $JS.API.CONSUMER.CREATE.HEARTH_@CLUSTER@.>
        - $JS.API.CONSUMER.DELETE.HEARTH_@CLUSTER@.*
        - $JS.API.CONSUMER.MSG.NEXT.HEARTH_@CLUSTER@.*
    subscribe:
      allow:
        - _INBOX.lineage-labeller.>
        - hearth.v1.@CLUSTER@.lineage.>
- user: dashboard-materializer
  passwordVariable: NATS_PASSWORD_DASHBOARD_MATERIALIZER
  permissions:
    publish:
      allow:
        - hearth.v1.@CLUSTER@.dashboard.>
        - hearth.v1.@CLUSTER@.service._._.dashboard-materializer.*
        - $JS.API.STREAM.INFO.HEARTH_@CLUSTER@
        - $JS.API.STREAM.MSG.GET.HEARTH_@CLUSTER@
        - $JS.API.CONSUMER.CREATE.HEARTH_@CLUSTER@.>
        - $JS.API.CONSUMER.DELETE.HEARTH_@CLUSTER@.*
        - $JS.API.CONSUMER.MSG.NEXT.HEARTH_@CLUSTER@.*
    subscribe:
      allow:
        - _INBOX.dashboard-materializer.>
        - hearth.v1.@CLUSTER@.dashboard.>
- user: branding-publisher
  passwordVariable: NATS_PASSWORD_BRANDING_PUBLISHER
  permissions:
    publish:
      allow:
        - hearth.v1.@CLUSTER@.branding.>
        - hearth.v1.@CLUSTER@.service._._.branding-publisher.*
        - $JS.API.STREAM.INFO.HEARTH_@CLUSTER@
        - $JS.API.STREAM.MSG.GET.HEARTH_@CLUSTER@
        - $JS.API.CONSUMER.CREATE.HEARTH_@CLUSTER@.>
        - $JS.API.CONSUMER.DELETE.HEARTH_@CLUSTER@.*
        - $JS.API.CONSUMER.MSG.NEXT.HEARTH_@CLUSTER@.*
    subscribe:
      allow:
        - _INBOX.branding-publisher.>
        - hearth.v1.@CLUSTER@.branding.>
- user: ovn-plunger
  passwordVariable: NATS_PASSWORD_OVN_PLUNGER
  permissions:
    publish:
      allow:
        - hearth.v1.@CLUSTER@.ovn.>
        - hearth.v1.@CLUSTER@.service._._.ovn-plunger.*
        - $JS.API.STREAM.INFO.HEARTH_@CLUSTER@
        - $JS.API.STREAM.MSG.GET.HEARTH_@CLUSTER@
        - $JS.API.CONSUMER.CREATE.HEARTH_@CLUSTER@.>
        - $JS.API.CONSUMER.DELETE.HEARTH_@CLUSTER@.*
        - $JS.API.CONSUMER.MSG.NEXT.HEARTH_@CLUSTER@.*
    subscribe:
      allow:
        - _INBOX.ovn-plunger.>
        - hearth.v1.@CLUSTER@.ovn.>
- user: admin
  passwordVariable: NATS_PASSWORD_ADMIN
  permissions:
    publish:
      allow:
        - ">"
    subscribe:
      allow:
        - ">"
