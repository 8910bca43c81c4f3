from django.test import RequestFactory

from balcao.wsgi import application


def test_a_malformed_content_type_is_no_server_error(transactional_db):
    environ = RequestFactory().post("/api/v1/gatte/parse/").environ
    environ["CONTENT_TYPE"] = "application/json; x*=bad'en'%41"
    statuses = []
    application(environ, lambda status, headers: statuses.append(status)).close()
    assert statuses[0].startswith("4")


def test_head_gets_the_length_and_no_body(transactional_db):
    headers = {}
    environ = RequestFactory().head("/healthz").environ
    body = application(environ, lambda status, sent: headers.update(sent))
    assert (list(body), headers["Content-Length"]) == ([], "16")
