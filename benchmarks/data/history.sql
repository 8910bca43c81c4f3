-- A support desk's history: {conversations} conversations, one every 40 minutes back from now.
-- Every row depends only on its age, so a longer history adds old rows and changes no recent one.
-- The newest 50 conversations are open, with their tickets, escalations and leads.

SET LOCAL session_replication_role = replica;  -- Skips the checks of foreign keys.
SET LOCAL maintenance_work_mem = '256MB';

CREATE TEMPORARY TABLE talk ON COMMIT DROP AS
SELECT n, age, age < 50 AS is_open, md5(age::text)::uuid AS id,
       -- Beyond the open ones, a contact has two conversations.
       CASE WHEN age < 50 THEN n ELSE (n + 1) / 2 END AS contact,
       now() - age * interval '40 minutes' - interval '10 minutes' AS began,
       (SELECT min(id) FROM auth_user) AS agent
FROM generate_series(1, {conversations}) n, LATERAL (SELECT {conversations} - n AS age) a;

CREATE TEMPORARY TABLE person ON COMMIT DROP AS
SELECT contact AS id, min(began) AS began,
       '+55' || (11 + min(age) % 9) || '9' || (60000000 + min(age)::bigint * 7654321 % 39999983)
           AS phone,
       (ARRAY['Ana', 'Bruno', 'Carla', 'Davi', 'Elisa', 'Fábio', 'Gabriela'])[1 + min(age) % 7]
           || ' ' || initcap(translate(left(md5(min(age)::text), 9), '0123456789', 'ilmnoprstu'))
           AS name
FROM talk GROUP BY contact ORDER BY contact;

INSERT INTO core_thread (id, assistant, version) SELECT id, 'gatte', 10 FROM person;

INSERT INTO gatte_contact (id, thread_id, address, display_name, name, email, company, created_at)
SELECT id, id, phone, name, name, '', '', began FROM person;

INSERT INTO gatte_identity (contact_id, kind, key) SELECT id, 'phone', phone FROM person;

INSERT INTO gatte_conversation (id, contact_id, state, memory, created_at, expires_at, closed_at)
SELECT id, contact, CASE WHEN NOT is_open THEN 'STATE_CLOSED' WHEN age % 5 = 0 THEN 'STATE_HUMAN' ELSE 'STATE_MENU' END,
       jsonb_build_object(), began, CASE WHEN is_open THEN now() ELSE began END + interval '4 hours',
       CASE WHEN NOT is_open THEN began + interval '30 minutes' END
FROM talk;

INSERT INTO core_turn (id, public_id, thread_id, conversation, status, attempts, engine, state,
                       result, trace, created_at, finished_at)
SELECT n * 5 + step, gen_random_uuid(), contact, id, 'done', 1, 'local', 'STATE_MENU',
       jsonb_build_object('intent', 'INTENT_OPEN_TICKET'), jsonb_build_object(),
       began + step * interval '1 minute', began + step * interval '1 minute'
FROM talk, generate_series(0, 4) step ORDER BY n, step;

INSERT INTO core_message (thread_id, conversation, turn_id, author, text, origin, external_id,
                          created_at)
SELECT contact, id, n * 5 + step / 2, CASE WHEN step % 2 = 0 THEN 'contact' ELSE 'bot' END,
       (ARRAY['oi', 'Olá! Como posso ajudar?', 'a nota não sai', 'Qual é o erro?',
              'rejeição ' || age % 900, 'Tente emitir de novo.', 'deu certo', 'Algo mais?',
              'só isso', 'Até logo!'])[step + 1],
       '', '', began + step * interval '30 seconds'
FROM talk, generate_series(0, 9) step ORDER BY n, step;

INSERT INTO core_transitionlog (record_type, record_id, name, source, target, reason, created_at)
SELECT 'gatte.conversation', id, name, source, target, '', began
FROM talk, (VALUES ('show_menu', 'STATE_IDLE', 'STATE_MENU'), ('converse', 'STATE_MENU', 'STATE_AI_FREE'),
                   ('close', 'STATE_AI_FREE', 'STATE_CLOSED')) AS moves (name, source, target)
ORDER BY n;

INSERT INTO gatte_ticket (protocol, kind, contact_id, conversation_id, name, email, description,
                          priority, assignee_id, state, created_at, first_response_at, resolved_at,
                          sla_due_at, sla_spent)
SELECT 'BR-' || lpad((age * 2654435761 % 9999999967)::text, 10, '0'), 'support', contact, talk.id,
       name, '', 'A nota volta com a rejeição ' || age % 900, 'medium',
       CASE WHEN NOT is_open THEN agent END, CASE WHEN is_open THEN 'open' ELSE 'closed' END,
       talk.began, CASE WHEN NOT is_open THEN talk.began + interval '9 minutes' END,
       CASE WHEN NOT is_open THEN talk.began + interval '30 minutes' END,
       CASE WHEN is_open THEN now() ELSE talk.began END + interval '1 day', interval '0'
FROM talk JOIN person ON person.id = contact WHERE age % 5 = 1 ORDER BY n;

INSERT INTO gatte_escalation (contact_id, conversation_id, reason, by_staff, collected, agent_id,
                              rating, rating_comment, state, created_at, first_response_at,
                              ended_at, sla_due_at)
SELECT contact, id, 'quero falar com alguém', false, jsonb_build_object(),
       CASE WHEN NOT is_open THEN agent END, CASE WHEN NOT is_open THEN 3 + age % 3 END, '',
       CASE WHEN is_open THEN 'waiting' ELSE 'closed' END, began,
       CASE WHEN NOT is_open THEN began + interval '5 minutes' END,
       CASE WHEN NOT is_open THEN began + interval '30 minutes' END,
       CASE WHEN is_open THEN now() ELSE began END + interval '1 hour'
FROM talk WHERE age % 5 = 0 ORDER BY n;

INSERT INTO gatte_lead (contact_id, conversation_id, name, company, interest, email, state,
                        outcome_reason, created_at)
SELECT contact, talk.id, name, '', 'Emissor de notas', '',
       CASE WHEN is_open THEN 'new' WHEN age % 3 = 0 THEN 'won' ELSE 'lost' END, '', talk.began
FROM talk JOIN person ON person.id = contact WHERE age % 10 = 2 ORDER BY n;

SELECT setval(pg_get_serial_sequence(name, 'id'), {conversations} * 5 + 5)
FROM unnest(ARRAY['core_thread', 'gatte_contact', 'core_turn']) name;
