import uuid

import pytest
from django.template.loader import render_to_string

from balcao.core.models import Author, Message, Thread
from balcao.core.turns.views import transcripts


@pytest.fixture
def said(db, monkeypatch):
    """Seven messages in two conversations, shown three to a page."""
    monkeypatch.setattr(transcripts, "PAGE_SIZE", 3)
    thread, first, second = Thread.objects.create(assistant="gatte"), uuid.uuid4(), uuid.uuid4()
    for number, conversation in enumerate([first] * 4 + [second] * 3):
        thread.messages.create(conversation=conversation, author=Author.CONTACT, text=str(number))
    return thread.messages.all()


def texts(lines):
    return "".join(line.message.text for line in lines)


def test_paging_back_shows_each_message_once(said):
    pages = [transcripts.latest(said)]
    while (first := pages[-1][0]).previous:
        pages.append(transcripts.latest(said, first.message.pk))
    assert [texts(page) for page in pages] == ["456", "123", "0"]


def test_a_new_conversation_is_marked_even_at_the_edge_of_a_page(said):
    lines = transcripts.following(said, said.get(text="3").pk)
    assert texts(lines) == "456"
    assert [line.starts_conversation for line in lines] == [True, False, False]


def test_a_transcript_takes_two_queries_and_escapes_its_text(said, django_assert_num_queries):
    said.filter(text="6").update(text="*<i>oi</i>*")
    with django_assert_num_queries(2):
        html = render_to_string("console/transcript.html", {"transcript": said})
    assert "<strong>&lt;i&gt;oi&lt;/i&gt;</strong>" in html


def test_an_empty_transcript_says_so():
    html = render_to_string("console/transcript.html", {"transcript": Message.objects.none()})
    assert 'data-empty="No messages yet."></div>' in html
