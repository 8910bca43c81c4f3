"""Core's hand-written SQL. Anything that a message does not always run uses the ORM.

A statement that starts at JOIN or WHERE is for `sql.records`, which names the columns.
"""

EDITS = "SELECT SUM(token) FROM core_edit"
VERSION = EDITS + " WHERE table_name IN ({})"

THREAD_VERSION = "SELECT version FROM core_thread WHERE id = %s"
OUTDATE_THREAD = "UPDATE core_thread SET version = version + 1 WHERE id = %s"
LEASE_THREAD = "UPDATE core_thread SET lease_token = %s, leased_until = %s WHERE id = %s"
RELEASE_THREAD = """
    UPDATE core_thread SET version = version + 1, lease_token = NULL, leased_until = NULL
    WHERE id = %s"""

_PENDING = "FROM core_turn WHERE status = 'pending'"
PENDING_TURNS = "WHERE status = 'pending' AND thread_id = %s ORDER BY id LIMIT %s"
# Its assistant, and whether it came by a chat app.
NEXT_TURN = f"""
    SELECT (SELECT assistant FROM core_thread WHERE id = thread_id), due_at IS NOT NULL
    {_PENDING} AND thread_id = %s ORDER BY id LIMIT 1"""
TURN_IN_LINE = f"SELECT 1 {_PENDING} AND (due_at IS NULL OR due_at <= %s) LIMIT 1 OFFSET %s"
COUNT_ATTEMPT = "UPDATE core_turn SET attempts = %s WHERE id = %s"
FINISH_TURN = """
    UPDATE core_turn SET conversation = %s, state = %s, status = %s, attempts = %s, engine = %s,
        result = %s, trace = %s, finished_at = %s
    WHERE id = %s"""
TURNS_BEING_HEARD = """
    SELECT message.turn_id FROM core_voicenote note
    JOIN core_attachment file ON file.id = note.attachment_id
    JOIN core_message message ON message.id = file.message_id
    WHERE note.thread_id = %s AND note.due_at IS NOT NULL"""

# Repeats the partial index's condition, so that it is used.
COPY_OF_MESSAGE = (
    "WHERE thread_id = %s AND origin = %s AND external_id = %s AND NOT (external_id = '')"
)
SAID_IN_TURNS = "WHERE turn_id IN ({}) AND author = 'contact' ORDER BY sent_at, id"
REPLIES_OF_TURN = (
    "SELECT id, text FROM core_message WHERE turn_id = %s AND author = 'bot' ORDER BY id"
)
HAS_FILES = "SELECT 1 FROM core_attachment WHERE message_id = %s LIMIT 1"

PENDING_ENTRY = "WHERE id = %s AND status = 'pending'"
# An entry with no thread stands in no line.
RESERVE_ENTRY = """
    UPDATE core_outboxentry SET attempts = attempts + 1, due_at = %s, is_sending = TRUE
    WHERE id = %s AND attempts = %s AND status = 'pending' AND due_at <= %s AND NOT EXISTS (
        SELECT 1 FROM core_outboxentry ahead
        WHERE ahead.thread_id = core_outboxentry.thread_id AND ahead.id < core_outboxentry.id
            AND ahead.destination || '' = core_outboxentry.destination AND ahead.status = 'pending'
    )"""
END_ATTEMPT = "UPDATE core_outboxentry SET is_sending = is_sending AND attempts <> %s WHERE id = %s"
LOG_ATTEMPT = """
    INSERT INTO core_deliveryattempt (entry_id, error, milliseconds, created_at)
    VALUES (%s, %s, %s, %s)"""
MARK_SENT = """
    UPDATE core_outboxentry SET status = 'sent', error = ''
    WHERE id = %s AND attempts = %s AND status <> 'failed'"""
# The concatenations keep the planner on the thread's few rows, off the destination's backlog.
NEXT_IN_LINE = """
    SELECT id FROM core_outboxentry
    WHERE thread_id = %s AND destination || '' = %s AND status = 'pending' ORDER BY id LIMIT 1"""
