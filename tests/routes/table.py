"""Who may use each route. A route that is missing here fails the test."""

from balcao.core.accounts.services.roles import Role

ANYONE = {None, *Role}
SIGNED_IN = set(Role)
ADMIN_ONLY = set()
SUPERVISOR = {Role.SUPERVISOR}
DESK = {Role.AGENT, Role.SUPERVISOR}
POSTERS = {Role.GATEWAY, Role.SUPERVISOR}
READERS = DESK | POSTERS
CONSULTANT = {Role.CONSULTANT}
PRODUCT = {Role.PRODUCT}

# Route name: the roles, and the sample that fills in its address.
ROUTES = {
    "api:healthz": (ANYONE, None),
    # No role gets in: only the metrics token does.
    "api:metrics": (set(), None),
    "api:schema": (ANYONE, None),
    "api:docs": (ANYONE, None),
    "api:turn": (READERS, "turn"),
    "api:attachment": (READERS, "attachment"),
    # No role gets in: only the provider's signature does.
    "gatte-hooks:whatsapp": (set(), "hook"),
    **{f"gatte-chat:{route}": (ANYONE, "chat") for route in ("page", "script", "look", "visitors")},
    # No role gets in: only a visitor's token does.
    **{f"gatte-chat:{route}": (set(), "chat") for route in ("messages", "receipts", "leave")},
    "gatte-chat:file": (set(), "chat_file"),
    "console:root": (ANYONE, None),
    "console:home": (ANYONE, None),
    "console:attachment": (READERS, "attachment"),
    "console:second-factor": (SIGNED_IN, None),
    "console:second-step": (SIGNED_IN, None),
    "admin:login": (ANYONE, None),
    "admin:index": (SIGNED_IN, None),
    "admin:search": (SIGNED_IN, None),
    "admin:jsi18n": (SIGNED_IN, None),
    "admin:password_change": (SIGNED_IN, None),
    "admin:password_change_done": (SIGNED_IN, None),
    "admin:auth_user_password_change": (ADMIN_ONLY, "user"),
    "gatte-api:messages": (READERS, None),
    "gatte-api:contact-export": (SUPERVISOR, None),
    "gatte-api:contact-erase": (SUPERVISOR, None),
    "gatte-api:contact-merge": (SUPERVISOR, None),
    **{f"gatte:{r}-{to}": (DESK, r) for r in ("contact", "ticket") for to in ("fields", "fill")},
    "gatte:contact-merge": (SUPERVISOR, "contact"),
    "gatte:contact-merge-confirm": (SUPERVISOR, "contact"),
    "admin:gatte_contact_data": (SUPERVISOR, "contact"),
    "admin:gatte_contact_erase": (SUPERVISOR, "contact"),
    "gatte-api:search": (READERS, None),
    "gatte-api:bot": (SUPERVISOR, None),
    "gatte-api:connection-list": (SUPERVISOR, None),
    "gatte-api:connection-detail": (SUPERVISOR, "connection"),
    "gatte-api:flowrun-list": (DESK, None),
    "gatte-api:flowrun-detail": (DESK, "flowrun"),
    "gatte-api:parse": (POSTERS, None),
    "gatte-api:conversation-list": (READERS, None),
    "gatte-api:conversation-detail": (READERS, "conversation"),
    "gatte-api:conversation-transitions": (DESK, "conversation"),
    "gatte-api:ticket-comments": (DESK, "ticket"),
    "gatte-api:escalation-messages": (DESK, "escalation"),
    **{f"gatte-api:{record}-list": (DESK, None) for record in ("team", "agent", "calendar")},
    **{f"gatte-api:{record}-detail": (DESK, record) for record in ("team", "agent", "calendar")},
    "gatte-api:channel-list": (SUPERVISOR, None),
    "gatte-api:channel-detail": (SUPERVISOR, "channel"),
    "gatte-api:channel-templates": (DESK, "channel"),
    "gatte-api:contact-messages": (DESK, None),
    "gatte-api:article-list": (DESK, None),
    "gatte-api:article-detail": (DESK, "article"),
    "gatte-api:source-list": (SUPERVISOR, None),
    "gatte-api:source-detail": (SUPERVISOR, "source"),
    "gatte-api:source-reimport": (SUPERVISOR, "source"),
    "gatte-api:contact-list": (DESK, None),
    "gatte-api:contact-detail": (DESK, "contact"),
    "gatte-api:customfield-list": (DESK, None),
    "gatte-api:customfield-detail": (DESK, "customfield"),
    "gatte-api:customer-list": (DESK, None),
    "gatte-api:customer-detail": (DESK, "customer"),
    **{
        f"gatte-api:{record}-{route}": (DESK, None if route == "list" else record)
        for record in ("ticket", "lead", "demo", "escalation")
        for route in ("list", "detail", "transitions")
    },
    "consultor-api:messages": (CONSULTANT, None),
    **{
        f"consultor-api:{record}-{route}": (CONSULTANT, None if route == "list" else record)
        for record in ("session", "deliverable", "card", "evidence", "checkin")
        for route in ("list", "detail", "transitions")
    },
    **{
        f"consultor-api:session-{route}": (CONSULTANT, "session")
        for route in ("actions", "deliverables", "cards", "evidence", "datasets", "analyses")
    },
    "consultor-api:session-queries": (CONSULTANT, "session"),
    "consultor-api:session-queries-detail": (CONSULTANT, "session_query"),
    "consultor-api:query-pin": (CONSULTANT, "query"),
    "consultor-api:evidence-settle": (CONSULTANT, "evidence"),
    "consultor-api:session-checkins": (CONSULTANT, "session"),
    "consultor-api:session-checkins-detail": (CONSULTANT, "session_checkin"),
    "consultor-api:session-checkins-transitions": (CONSULTANT, "session_checkin"),
    "consultor-api:session-datasets-detail": (CONSULTANT, "session_dataset"),
    "consultor-api:session-analyses-detail": (CONSULTANT, "session_analysis"),
    **{
        f"consultor-api:{record}-{route}": (CONSULTANT, None if route == "list" else record)
        for record, more in (("dataset", "file"), ("analysis", "rows"), ("query", "rows"))
        for route in ("list", "detail", more)
    },
    **{
        f"consultor-api:deliverable-{route}": (CONSULTANT, "deliverable")
        for route in ("versions", "restore", "regenerate", "revise", "export")
    },
    "pachai-api:messages": (PRODUCT, None),
    "pachai-api:infer": (PRODUCT, None),
    **{
        f"pachai-api:{record}-{route}": (PRODUCT, None if route == "list" else f"pachai_{record}")
        for record, more in (
            ("product", ["members"]),
            ("conversation", ["messages", "transitions"]),
            ("verdict", ["card"]),
        )
        for route in ("list", "detail", *more)
    },
    "gatte:inbox": (DESK, None),
    "gatte:escalation": (DESK, "escalation"),
    "gatte:escalation-reply": (DESK, "escalation"),
    "gatte:escalation-move": (DESK, "escalation"),
    **{f"gatte:ticket{route}": (DESK, "ticket") for route in ("", "-comment", "-move", "-edit")},
    **{
        f"gatte:contact{route}": (DESK, "contact")
        for route in ("", "-write", "-take-over", "-read", "-ticket", "-suggest", "-summarise")
    },
    **{
        f"gatte:{record}-{verb}": (DESK, record)
        for record, more in (("escalation", ["reopen", "team"]), ("ticket", ["read"]))
        for verb in ("labels", "relabel", "snooze", "wake", *more)
    },
    **{f"gatte:filter{route}": (DESK, None) for route in ("s", "-save", "-forget")},
    "gatte:availability": (DESK, None),
    **{f"gatte:contact-{verb}": (DESK, "contact") for verb in ("labels", "relabel")},
    "gatte:contact-retry": (DESK, "contact"),
    "gatte:contact-reopen": (DESK, "contact"),
    "gatte:contact-channel": (DESK, "contact"),
    "gatte:contact-templates": (DESK, "contact"),
    "gatte:contact-template": (DESK, "contact"),
    "gatte:contact-reach": (DESK, None),
    **{f"gatte:import{route}": (DESK, None) for route in ("", "-sample", "-upload")},
    **{f"gatte:import-{route}": (DESK, "import") for route in ("detail", "answer", "discard")},
    "gatte:sources": (SUPERVISOR, None),
    "gatte:source-add": (SUPERVISOR, None),
    **{f"gatte:source{route}": (SUPERVISOR, "source") for route in ("", "-again", "-delete")},
    **{f"gatte:campaign{to}": (SUPERVISOR, None) for to in ("s", "-new", "-create", "-wording")},
    **{
        f"gatte:campaign{route}": (SUPERVISOR, "campaign")
        for route in ("", "-edit", "-update", "-move", "-test", "-delete")
    },
    **{
        f"gatte-api:campaign-{route}": (SUPERVISOR, None if route == "list" else "campaign")
        for route in ("list", "detail", "transitions", "preview", "test", "recipients")
    },
    **{f"gatte:kind{route}": (SUPERVISOR, None) for route in ("", "-choose")},
    "gatte:reports": (SUPERVISOR, None),
    "gatte:reports-counted": (SUPERVISOR, None),
    "gatte:trials": (SUPERVISOR, None),
    "gatte:trials-run": (SUPERVISOR, None),
    "gatte:teach": (SUPERVISOR, None),
    "gatte:teach-example": (SUPERVISOR, None),
    "gatte:teach-dismiss": (SUPERVISOR, None),
    "gatte:agenda": (DESK, None),
    "gatte:agenda-file": (DESK, None),
    "gatte:demo-file": (DESK, "demo"),
    "console:skip-step": (SIGNED_IN, None),
    "gatte:editor": (SUPERVISOR, None),
    **{
        f"gatte:editor-{route}": (SUPERVISOR, None)
        for routes in (
            ("cards", "save", "add", "move", "remove", "duplicate", "switch", "add-flow"),
            ("describe", "undo", "discard", "catch-up", "publish", "probe", "say", "restart"),
            ("versions", "restore", "import", "export"),
        )
        for route in routes
    },
    "gatte:playground": (DESK, None),
    "gatte:playground-say": (DESK, None),
    "gatte:playground-restart": (DESK, None),
    "pachai:products": ({Role.PRODUCT}, None),
    "pachai:verdict-card": ({Role.PRODUCT}, "pachai_verdict"),
    # These take the Product role and the Consultant role together.
    **{f"pachai:finding{route}": (set(), "finding") for route in ("", "-discuss")},
    "pachai:product-create": ({Role.PRODUCT}, None),
    **{
        f"pachai:product{route}": ({Role.PRODUCT}, "pachai_product")
        for route in ("", "-edit", "-members", "-start", "-export")
    },
    **{
        f"pachai:conversation{route}": ({Role.PRODUCT}, "pachai_conversation")
        for route in ("", "-say", "-verdict")
    },
    "consultor:portfolio": (CONSULTANT, None),
    "consultor:methods": (CONSULTANT, None),
    "consultor:method-upload": (CONSULTANT, None),
    "consultor:sample": (CONSULTANT, None),
    "consultor:start": (CONSULTANT, None),
    **{
        f"consultor:{route}": (CONSULTANT, sample)
        for sample, routes in {
            "session": "workspace say ask phase card-add dataset-upload evidence-add checkin-add "
            "question-ask query-run query-form "
            "session-edit session-archive session-members session-link",
            "card": "card card-edit card-drop card-remove",
            "dataset": "dataset dataset-file dataset-reread dataset-remove analysis-start",
            "analysis": "analysis analysis-rows analysis-remove analysis-pin",
            "evidence": "evidence evidence-move evidence-correct evidence-settle evidence-remove",
            "checkin": "checkin-move checkin-cancel",
            "deliverable": "deliverable deliverable-edit deliverable-preview deliverable-save "
            "deliverable-remove deliverable-revise "
            "deliverable-restore deliverable-rewrite deliverable-move deliverable-export",
        }.items()
        for route in routes.split()
    },
    "client:overview": (ANYONE, "link"),
    "client:deliverable": (ANYONE, "shared"),
    "client:export": (ANYONE, "shared"),
}

# Model: who may read its admin pages. Nobody else may use any route of that model.
ADMIN = {
    "auth_user": ADMIN_ONLY,
    "knox_authtoken": ADMIN_ONLY,
    "core_turn": ADMIN_ONLY,
    "core_transitionlog": ADMIN_ONLY,
    "core_claudecall": SUPERVISOR,
    "core_outboxentry": SUPERVISOR,
    "core_webhookendpoint": SUPERVISOR,
    "gatte_company": SUPERVISOR,
    "gatte_channel": SUPERVISOR,
    "gatte_conversation": READERS,
    "gatte_bottext": SUPERVISOR,
    "gatte_recipient": SUPERVISOR,
    "gatte_example": SUPERVISOR,
    "gatte_cannedreply": DESK,
    "gatte_label": DESK,
    "gatte_calendar": SUPERVISOR,
    "gatte_connection": SUPERVISOR,
    "gatte_flowfile": SUPERVISOR,
    "gatte_flowrun": DESK,
    "gatte_team": SUPERVISOR,
    "gatte_agent": SUPERVISOR,
    "gatte_customfield": DESK,
    **{
        f"gatte_{model}": DESK
        for model in ("article", "contact", "customer", "demo", "escalation", "lead", "ticket")
    },
    **{
        f"consultor_{model}": CONSULTANT
        for model in (
            *("session", "deliverable", "card", "evidence", "checkin", "dataset", "analysis"),
            *("sectoradapter", "playbook", "firm"),
        )
    },
    **{f"pachai_{model}": PRODUCT for model in ("product", "conversation", "verdict")},
}

# These only answer 404, end the login, or check the permission of the model that they are given.
GENERIC = {
    "api-unknown",
    "admin:logout",
    "admin:autocomplete",
    "admin:view_on_site",
    "admin:app_list",
}
