"""gatte's hand-written SQL. Anything that a message does not always run uses the ORM."""

CONTACT_OF_THREAD = "WHERE thread_id = %s"
CONTACT_BY_KEY = """
    JOIN gatte_identity known ON known.contact_id = gatte_contact.id
    WHERE known.key = %s AND known.kind IN (%s, %s) ORDER BY gatte_contact.id LIMIT 1"""
NOTE_PRIVACY_NOTICE = "UPDATE gatte_contact SET privacy_notice_at = %s WHERE id = %s"

LATEST_CONVERSATION = "WHERE contact_id = %s ORDER BY closed_at DESC NULLS FIRST LIMIT 1"
KEEP_ALIVE = "UPDATE gatte_conversation SET expires_at = %s WHERE id = %s"
MOVE_CONVERSATION = """
    UPDATE gatte_conversation SET state = %s, memory = %s, closed_at = %s WHERE id = %s"""

DEALINGS = """
    SELECT 'staff' FROM gatte_escalation WHERE contact_id = %s
    UNION SELECT 'staff' FROM gatte_ticket WHERE contact_id = %s AND question_id IS NOT NULL
    UNION SELECT 'demo' FROM gatte_demo WHERE contact_id = %s
    UNION SELECT 'campaign' FROM gatte_recipient WHERE contact_id = %s AND sent_at > %s"""

CHANNEL = "SELECT id FROM gatte_channel WHERE id = %s"
DUE_ARRIVALS = "WHERE channel_id = %s AND due_at <= %s ORDER BY id LIMIT %s"
ARRIVAL_UNCHANGED = """
    SELECT 1 FROM gatte_arrival WHERE id = %s AND position = %s AND attempts = %s"""
DELETE_ARRIVAL = "DELETE FROM gatte_arrival WHERE id = %s"
IS_DOWNLOADING = "SELECT 1 FROM gatte_download WHERE message_id = %s"

ROUTES_OF_THREAD = """
    JOIN gatte_contact contact ON contact.id = gatte_route.contact_id
    WHERE contact.thread_id = %s ORDER BY gatte_route.id"""
LATEST_ORIGIN = """
    SELECT origin, id FROM core_message WHERE thread_id = %s AND author = 'contact'
    ORDER BY id DESC LIMIT 1"""
# Newest first, less the contact's messages that wait behind the one being answered.
LATEST_MESSAGES = """
    SELECT author, origin, turn_id, COALESCE(transcript, text), created_at FROM core_message
    WHERE thread_id = %s AND (author <> 'contact' OR id <= %s) ORDER BY id DESC LIMIT %s"""
REMEMBER_ROUTE = """
    INSERT INTO gatte_route (contact_id, channel_id, address, heard_at) VALUES (%s, %s, %s, %s)
    ON CONFLICT (contact_id, channel_id) DO UPDATE
    SET address = excluded.address, heard_at = excluded.heard_at
    WHERE excluded.heard_at >= COALESCE(gatte_route.heard_at, excluded.heard_at)"""

VISITOR_BY_DIGEST = "WHERE secret_digest = %s AND channel_id = %s"

PARTS_OF_ENTRY = "SELECT part, tick FROM gatte_receipt WHERE entry_id = %s"
# Nothing is added for an entry that was erased with its contact meanwhile.
ADD_RECEIPT = """
    INSERT INTO gatte_receipt
        (channel_id, provider_id, entry_id, part, tick, error, window_closed, created_at)
    SELECT %s, %s, id, %s, 'sent', '', FALSE, %s FROM core_outboxentry WHERE id = %s
    ON CONFLICT (provider_id, channel_id) DO NOTHING"""
TICK = "SELECT tick FROM gatte_receipt WHERE provider_id = %s AND channel_id = %s"
ADVANCE_TICK = """
    UPDATE gatte_receipt SET tick = %s WHERE provider_id = %s AND channel_id = %s AND tick = %s"""
