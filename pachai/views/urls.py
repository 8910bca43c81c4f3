from django.urls import path

from pachai.views import catalogue, chat, decision_log, findings, product

app_name = "pachai"

urlpatterns = [
    # The sidebar marks its link on every address that starts with this one.
    path("", catalogue.listing, name="products"),
    path("products/new/", catalogue.create, name="product-create"),
    path("products/<int:pk>/", product.overview, name="product"),
    path("products/<int:pk>/edit/", product.edit, name="product-edit"),
    path("products/<int:pk>/members/", product.set_member, name="product-members"),
    path("products/<int:pk>/conversations/", product.start_conversation, name="product-start"),
    path("products/<int:pk>/decisions.md", decision_log.export, name="product-export"),
    path("conversations/<uuid:pk>/", chat.show, name="conversation"),
    path("conversations/<uuid:pk>/messages/", chat.say, name="conversation-say"),
    path("conversations/<uuid:pk>/verdicts/", chat.record_verdict, name="conversation-verdict"),
    path("findings/<int:pk>/", findings.show, name="finding"),
    path("findings/<int:pk>/conversations/", findings.discuss, name="finding-discuss"),
    path("verdicts/<int:pk>/card/", findings.make_card, name="verdict-card"),
]
