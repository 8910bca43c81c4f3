openapi: 3.0.3
info:
  title: Balcão
  version: '1'
  description: 'Send `Authorization: Bearer KEY`. Errors are RFC 9457 problem details.'
paths:
  /api/v1/attachments/{id}/:
    get:
      operationId: attachments_retrieve
      description: Download a file.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - attachments
      security:
      - key: []
      responses:
        '200':
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/analyses/:
    get:
      operationId: consultor_analyses_list
      description: Analyses and their results. Deleting one takes its figures out
        of the evidence.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedAnalysisList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/analyses/{id}/:
    get:
      operationId: consultor_analyses_retrieve
      description: Analyses and their results. Deleting one takes its figures out
        of the evidence.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this analysis.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: consultor_analyses_destroy
      description: Analyses and their results. Deleting one takes its figures out
        of the evidence.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this analysis.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/analyses/{id}/rows/:
    get:
      operationId: consultor_analyses_rows_retrieve
      description: 'The source rows behind one figure: `{count, headers, results,
        next}`.'
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this analysis.
        required: true
      - in: query
        name: key
        schema:
          type: string
          minLength: 1
        description: A figure's name, one of `row_keys`, or a point's `key`.
        required: true
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 100
      - in: query
        name: offset
        schema:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          default: 0
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/cards/:
    get:
      operationId: consultor_cards_list
      description: The board's cards, in its order. No plan brings back one that you
        delete.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: due_by
        schema:
          type: string
          format: date
      - in: query
        name: is_stale
        schema:
          type: boolean
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: owner
        schema:
          type: string
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: f3c420b341202180
          enum:
          - blocked
          - done
          - in_progress
          - todo
        description: |-
          * `todo` - To do
          * `in_progress` - In progress
          * `blocked` - Blocked
          * `done` - Done
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCardList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/cards/{id}/:
    get:
      operationId: consultor_cards_retrieve
      description: The board's cards, in its order. No plan brings back one that you
        delete.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this card.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Card'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: consultor_cards_update
      description: The board's cards, in its order. No plan brings back one that you
        delete.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this card.
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CardRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CardRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CardRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Card'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: consultor_cards_partial_update
      description: The board's cards, in its order. No plan brings back one that you
        delete.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this card.
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedCardRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedCardRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedCardRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Card'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: consultor_cards_destroy
      description: The board's cards, in its order. No plan brings back one that you
        delete.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this card.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/cards/{id}/transitions/:
    post:
      operationId: consultor_cards_transitions_create
      description: Make one of the record's `transitions`, and answer with the record.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this card.
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/MoveRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Card'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/checkins/:
    get:
      operationId: consultor_checkins_list
      description: Check-ins, earliest first. A new `at` moves one. Deleting cancels
        it, and it stays listed.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: state
        schema:
          type: string
          enum:
          - cancelled
          - done
          - scheduled
        description: |-
          * `scheduled` - Scheduled
          * `done` - Done
          * `cancelled` - Cancelled
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCheckInList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/checkins/{id}/:
    get:
      operationId: consultor_checkins_retrieve
      description: Check-ins, earliest first. A new `at` moves one. Deleting cancels
        it, and it stays listed.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this check-in.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CheckIn'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: consultor_checkins_update
      description: Check-ins, earliest first. A new `at` moves one. Deleting cancels
        it, and it stays listed.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this check-in.
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CheckInRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CheckInRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CheckInRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CheckIn'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: consultor_checkins_partial_update
      description: Check-ins, earliest first. A new `at` moves one. Deleting cancels
        it, and it stays listed.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this check-in.
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedCheckInRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedCheckInRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedCheckInRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CheckIn'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: consultor_checkins_destroy
      description: Check-ins, earliest first. A new `at` moves one. Deleting cancels
        it, and it stays listed.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this check-in.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/checkins/{id}/transitions/:
    post:
      operationId: consultor_checkins_transitions_create
      description: Make one of the record's `transitions`, and answer with the record.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this check-in.
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/MoveRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CheckIn'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/datasets/:
    get:
      operationId: consultor_datasets_list
      description: |-
        Spreadsheets, each with what was understood of it and the analyses that fit it.

        Deleting one deletes its file, its analyses and their evidence.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedDatasetList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/datasets/{id}/:
    get:
      operationId: consultor_datasets_retrieve
      description: |-
        Spreadsheets, each with what was understood of it and the analyses that fit it.

        Deleting one deletes its file, its analyses and their evidence.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this dataset.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Dataset'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: consultor_datasets_partial_update
      description: Read another sheet, or switch some columns' convention.
      parameters:
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`wait=N` waits up to N seconds, at most 30, for the turn.'
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this dataset.
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedReadingRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedReadingRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedReadingRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Dataset'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: consultor_datasets_destroy
      description: |-
        Spreadsheets, each with what was understood of it and the analyses that fit it.

        Deleting one deletes its file, its analyses and their evidence.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this dataset.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/datasets/{id}/file/:
    get:
      operationId: consultor_datasets_file_retrieve
      description: The file as it was sent.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this dataset.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/deliverables/:
    get:
      operationId: consultor_deliverables_list
      description: Documents and process maps, oldest first. Editing `markdown` saves
        a new version.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: is_stale
        schema:
          type: boolean
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: 19c67968dac50928
          enum:
          - approved
          - draft
          - failed
          - generating
        description: |-
          * `generating` - Being written
          * `draft` - Draft
          * `approved` - Approved
          * `failed` - Failed
      - in: query
        name: type
        schema:
          type: string
          x-spec-enum-id: 25608a8145bb4015
          enum:
          - 5w2h
          - anamnese
          - apresentacao
          - bsc
          - diagnostico_exec
          - documento
          - evidencia_memo
          - gut
          - icp
          - ishikawa
          - mapa_processo
          - okr
          - raci
          - sipoc
          - swot
        description: |-
          * `diagnostico_exec` - Executive diagnosis
          * `apresentacao` - Deck
          * `anamnese` - Anamnesis
          * `5w2h` - 5W2H
          * `okr` - OKR
          * `bsc` - BSC
          * `sipoc` - SIPOC
          * `ishikawa` - Ishikawa
          * `gut` - GUT
          * `raci` - RACI
          * `swot` - SWOT
          * `icp` - ICP
          * `mapa_processo` - Process map
          * `evidencia_memo` - Evidence memo
          * `documento` - Document
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedDeliverableList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/deliverables/{id}/:
    get:
      operationId: consultor_deliverables_retrieve
      description: Documents and process maps, oldest first. Editing `markdown` saves
        a new version.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this deliverable.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Deliverable'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: consultor_deliverables_update
      description: Documents and process maps, oldest first. Editing `markdown` saves
        a new version.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this deliverable.
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DeliverableRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/DeliverableRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/DeliverableRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Deliverable'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: consultor_deliverables_partial_update
      description: Documents and process maps, oldest first. Editing `markdown` saves
        a new version.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this deliverable.
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedDeliverableRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedDeliverableRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedDeliverableRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Deliverable'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: consultor_deliverables_destroy
      description: Documents and process maps, oldest first. Editing `markdown` saves
        a new version.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this deliverable.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/deliverables/{id}/export/{extension}/:
    get:
      operationId: consultor_deliverables_export_retrieve
      description: Download the current version.
      parameters:
      - in: path
        name: extension
        schema:
          type: string
        description: One of the deliverable's `formats`.
        required: true
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this deliverable.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            '*/*':
              schema:
                type: string
                format: binary
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/deliverables/{id}/regenerate/:
    post:
      operationId: consultor_deliverables_regenerate_create
      description: Write it again from the session as it is now. Poll until `is_being_written`
        is false.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this deliverable.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Deliverable'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/deliverables/{id}/restore/:
    post:
      operationId: consultor_deliverables_restore_create
      description: Make another version the current one.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this deliverable.
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RestoreRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/RestoreRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/RestoreRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Deliverable'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/deliverables/{id}/revise/:
    post:
      operationId: consultor_deliverables_revise_create
      description: Have Claude revise it. Once written, the revision is its `proposed_version`.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this deliverable.
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviseRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ReviseRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ReviseRequest'
        required: true
      security:
      - key: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Deliverable'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/deliverables/{id}/transitions/:
    post:
      operationId: consultor_deliverables_transitions_create
      description: Make one of the record's `transitions`, and answer with the record.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this deliverable.
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/MoveRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Deliverable'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/deliverables/{id}/versions/:
    get:
      operationId: consultor_deliverables_versions_list
      description: Every version, oldest first.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this deliverable.
        required: true
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedVersionList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/evidence/:
    get:
      operationId: consultor_evidence_list
      description: What is known and supposed, oldest first, with the deliverables
        and cards that cite it.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: domain
        schema:
          type: string
          x-spec-enum-id: 64e6f7d1bc2aff49
          enum:
          - finance
          - operations
          - people
          - revenue
        description: |-
          * `revenue` - Revenue
          * `operations` - Operations
          * `finance` - Finance
          * `people` - People
      - in: query
        name: kind
        schema:
          type: string
          x-spec-enum-id: 76a2f970396065b7
          enum:
          - cause
          - decision
          - denial
          - doubt
          - fact
          - goal
          - problem
          - step
        description: |-
          * `fact` - Fact
          * `problem` - Problem
          * `cause` - Cause
          * `denial` - Denial
          * `decision` - Decision
          * `goal` - Goal
          * `step` - Process step
          * `doubt` - To confirm
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: source
        schema:
          type: string
          x-spec-enum-id: f602f61391338aba
          enum:
          - computed
          - fact
          - goal
          - hypothesis
          - request
          - statement
        description: |-
          * `fact` - Fact from the client
          * `statement` - Client's words
          * `hypothesis` - Hypothesis
          * `goal` - Goal
          * `request` - Data needed
          * `computed` - Computed
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: b8c70449a66f9655
          title: Status
          enum:
          - confirmed
          - needs_validation
          - recorded
          - rejected
        description: |-
          * `recorded` - Recorded
          * `needs_validation` - Needs validation
          * `confirmed` - Confirmed
          * `rejected` - Rejected
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedEvidenceList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/evidence/{id}/:
    get:
      operationId: consultor_evidence_retrieve
      description: What is known and supposed, oldest first, with the deliverables
        and cards that cite it.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this evidence.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Evidence'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: consultor_evidence_update
      description: What is known and supposed, oldest first, with the deliverables
        and cards that cite it.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this evidence.
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EvidenceRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/EvidenceRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/EvidenceRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Evidence'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: consultor_evidence_partial_update
      description: What is known and supposed, oldest first, with the deliverables
        and cards that cite it.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this evidence.
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedEvidenceRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedEvidenceRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedEvidenceRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Evidence'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: consultor_evidence_destroy
      description: What is known and supposed, oldest first, with the deliverables
        and cards that cite it.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this evidence.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/evidence/{id}/settle/:
    post:
      operationId: consultor_evidence_settle_create
      description: Of a fact's conflicting values, keep this one. The fact keeps its
        first id.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this evidence.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Evidence'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/evidence/{id}/transitions/:
    post:
      operationId: consultor_evidence_transitions_create
      description: Make one of the record's `transitions`, and answer with the record.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this evidence.
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/MoveRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Evidence'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/messages/:
    post:
      operationId: consultor_messages_create
      description: Say something in a session. A multipart `file` is a sheet, minutes
        or a recording.
      parameters:
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`wait=N` waits up to N seconds, at most 30, for the turn.'
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SessionMessageRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/SessionMessageRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/SessionMessageRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ConsultorTurn'
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ConsultorTurn'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/queries/:
    get:
      operationId: consultor_queries_list
      description: Questions on data, from the chat, the form or here, and pinned
        ones' runs on newer files.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedQueryList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/queries/{id}/:
    get:
      operationId: consultor_queries_retrieve
      description: Questions on data, from the chat, the form or here, and pinned
        ones' runs on newer files.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this analysis.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Query'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: consultor_queries_destroy
      description: Questions on data, from the chat, the form or here, and pinned
        ones' runs on newer files.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this analysis.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/queries/{id}/pin/:
    post:
      operationId: consultor_queries_pin_create
      description: POST makes the answer evidence. DELETE takes it out, with its runs
        on other files.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this analysis.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Query'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: consultor_queries_pin_destroy
      description: POST makes the answer evidence. DELETE takes it out, with its runs
        on other files.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this analysis.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/queries/{id}/rows/:
    get:
      operationId: consultor_queries_rows_retrieve
      description: 'The source rows behind one figure: `{count, headers, results,
        next}`.'
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this analysis.
        required: true
      - in: query
        name: key
        schema:
          type: string
          minLength: 1
        description: A figure's name, one of `row_keys`, or a point's `key`.
        required: true
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 100
      - in: query
        name: offset
        schema:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          default: 0
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/sessions/:
    get:
      operationId: consultor_sessions_list
      description: 'The consulting sessions that you are a member of. `is_active:
        false` archives one.'
      parameters:
      - in: query
        name: company
        schema:
          type: string
      - in: query
        name: conversation_id
        schema:
          type: string
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: is_active
        schema:
          type: boolean
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: sector
        schema:
          type: string
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: 6d1a2922010d1c3c
          title: Phase
          enum:
          - anamnese
          - as_is
          - concluido
          - diagnostico
          - plano
          - to_be
        description: |-
          * `anamnese` - Anamnesis
          * `as_is` - Current process
          * `diagnostico` - Diagnosis
          * `to_be` - Proposed process
          * `plano` - Plan
          * `concluido` - Concluded
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedSessionList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: consultor_sessions_create
      description: 'The consulting sessions that you are a member of. `is_active:
        false` archives one.'
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SessionRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/SessionRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/SessionRequest'
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/sessions/{id}/:
    get:
      operationId: consultor_sessions_retrieve
      description: 'The consulting sessions that you are a member of. `is_active:
        false` archives one.'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        description: A UUID string identifying this consulting session.
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: consultor_sessions_update
      description: 'The consulting sessions that you are a member of. `is_active:
        false` archives one.'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        description: A UUID string identifying this consulting session.
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SessionRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/SessionRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/SessionRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: consultor_sessions_partial_update
      description: 'The consulting sessions that you are a member of. `is_active:
        false` archives one.'
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        description: A UUID string identifying this consulting session.
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedSessionRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedSessionRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedSessionRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/sessions/{id}/transitions/:
    post:
      operationId: consultor_sessions_transitions_create
      description: Make one of the record's `transitions`, and answer with the record.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        description: A UUID string identifying this consulting session.
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/MoveRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/sessions/{session_id}/actions/:
    post:
      operationId: consultor_sessions_actions_create
      description: Run actions as a turn, with no planner.
      parameters:
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`wait=N` waits up to N seconds, at most 30, for the turn.'
      - in: path
        name: session_id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionsRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ActionsRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ActionsRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ConsultorTurn'
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ConsultorTurn'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/sessions/{session_id}/analyses/:
    get:
      operationId: consultor_sessions_analyses_list
      description: One session's analyses.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: session_id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedAnalysisList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: consultor_sessions_analyses_create
      description: One session's analyses.
      parameters:
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`wait=N` waits up to N seconds, at most 30, for the turn.'
      - in: path
        name: session_id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RunRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/RunRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/RunRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/sessions/{session_id}/cards/:
    get:
      operationId: consultor_sessions_cards_list
      description: One session's cards, in the board's order.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: due_by
        schema:
          type: string
          format: date
      - in: query
        name: is_stale
        schema:
          type: boolean
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: owner
        schema:
          type: string
      - in: path
        name: session_id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: f3c420b341202180
          enum:
          - blocked
          - done
          - in_progress
          - todo
        description: |-
          * `todo` - To do
          * `in_progress` - In progress
          * `blocked` - Blocked
          * `done` - Done
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCardList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: consultor_sessions_cards_create
      description: One session's cards, in the board's order.
      parameters:
      - in: path
        name: session_id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CardRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CardRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CardRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Card'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/sessions/{session_id}/checkins/:
    get:
      operationId: consultor_sessions_checkins_list
      description: One session's check-ins, earliest first.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: session_id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: state
        schema:
          type: string
          enum:
          - cancelled
          - done
          - scheduled
        description: |-
          * `scheduled` - Scheduled
          * `done` - Done
          * `cancelled` - Cancelled
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCheckInList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: consultor_sessions_checkins_create
      description: One session's check-ins, earliest first.
      parameters:
      - in: path
        name: session_id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CheckInRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CheckInRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CheckInRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CheckIn'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/sessions/{session_id}/datasets/:
    get:
      operationId: consultor_sessions_datasets_list
      description: One session's spreadsheets.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: session_id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedDatasetList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: consultor_sessions_datasets_create
      description: One session's spreadsheets.
      parameters:
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`wait=N` waits up to N seconds, at most 30, for the turn.'
      - in: path
        name: session_id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - consultor
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/UploadRequest'
          application/json:
            schema:
              $ref: '#/components/schemas/UploadRequest'
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Dataset'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/sessions/{session_id}/deliverables/:
    get:
      operationId: consultor_sessions_deliverables_list
      description: Documents and process maps, oldest first. Editing `markdown` saves
        a new version.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: is_stale
        schema:
          type: boolean
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: session_id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: 19c67968dac50928
          enum:
          - approved
          - draft
          - failed
          - generating
        description: |-
          * `generating` - Being written
          * `draft` - Draft
          * `approved` - Approved
          * `failed` - Failed
      - in: query
        name: type
        schema:
          type: string
          x-spec-enum-id: 25608a8145bb4015
          enum:
          - 5w2h
          - anamnese
          - apresentacao
          - bsc
          - diagnostico_exec
          - documento
          - evidencia_memo
          - gut
          - icp
          - ishikawa
          - mapa_processo
          - okr
          - raci
          - sipoc
          - swot
        description: |-
          * `diagnostico_exec` - Executive diagnosis
          * `apresentacao` - Deck
          * `anamnese` - Anamnesis
          * `5w2h` - 5W2H
          * `okr` - OKR
          * `bsc` - BSC
          * `sipoc` - SIPOC
          * `ishikawa` - Ishikawa
          * `gut` - GUT
          * `raci` - RACI
          * `swot` - SWOT
          * `icp` - ICP
          * `mapa_processo` - Process map
          * `evidencia_memo` - Evidence memo
          * `documento` - Document
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedDeliverableList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/sessions/{session_id}/evidence/:
    get:
      operationId: consultor_sessions_evidence_list
      description: One session's evidence, oldest first. Posting adds an item to its
        case.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: domain
        schema:
          type: string
          x-spec-enum-id: 64e6f7d1bc2aff49
          enum:
          - finance
          - operations
          - people
          - revenue
        description: |-
          * `revenue` - Revenue
          * `operations` - Operations
          * `finance` - Finance
          * `people` - People
      - in: query
        name: kind
        schema:
          type: string
          x-spec-enum-id: 76a2f970396065b7
          enum:
          - cause
          - decision
          - denial
          - doubt
          - fact
          - goal
          - problem
          - step
        description: |-
          * `fact` - Fact
          * `problem` - Problem
          * `cause` - Cause
          * `denial` - Denial
          * `decision` - Decision
          * `goal` - Goal
          * `step` - Process step
          * `doubt` - To confirm
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: session_id
        schema:
          type: string
          format: uuid
        required: true
      - in: query
        name: source
        schema:
          type: string
          x-spec-enum-id: f602f61391338aba
          enum:
          - computed
          - fact
          - goal
          - hypothesis
          - request
          - statement
        description: |-
          * `fact` - Fact from the client
          * `statement` - Client's words
          * `hypothesis` - Hypothesis
          * `goal` - Goal
          * `request` - Data needed
          * `computed` - Computed
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: b8c70449a66f9655
          title: Status
          enum:
          - confirmed
          - needs_validation
          - recorded
          - rejected
        description: |-
          * `recorded` - Recorded
          * `needs_validation` - Needs validation
          * `confirmed` - Confirmed
          * `rejected` - Rejected
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedEvidenceList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: consultor_sessions_evidence_create
      description: One session's evidence, oldest first. Posting adds an item to its
        case.
      parameters:
      - in: path
        name: session_id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EvidenceRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/EvidenceRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/EvidenceRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Evidence'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/consultor/sessions/{session_id}/queries/:
    get:
      operationId: consultor_sessions_queries_list
      description: One session's questions on data.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: path
        name: session_id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - consultor
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedQueryList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: consultor_sessions_queries_create
      description: Waits for the answer, as long as a turn may unless `Prefer` says
        otherwise.
      parameters:
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`wait=N` waits up to N seconds, at most 30, for the turn.'
      - in: path
        name: session_id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - consultor
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AskRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/AskRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/AskRequest'
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Query'
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Query'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/agents/:
    get:
      operationId: gatte_agents_list
      description: What routing may give to each member of a team.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: user
        schema:
          type: string
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedAgentList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/agents/{id}/:
    get:
      operationId: gatte_agents_retrieve
      description: What routing may give to each member of a team.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this agent.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Agent'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: gatte_agents_update
      description: What routing may give to each member of a team.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this agent.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AgentRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/AgentRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/AgentRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Agent'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: gatte_agents_partial_update
      description: What routing may give to each member of a team.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this agent.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedAgentRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedAgentRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedAgentRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Agent'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/articles/:
    get:
      operationId: gatte_articles_list
      description: What the bot answers from. Once a write is answered, the bot finds
        the article.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: is_published
        schema:
          type: boolean
      - in: query
        name: is_sample
        schema:
          type: boolean
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: source
        schema:
          type: integer
      - in: query
        name: topic
        schema:
          type: string
          x-spec-enum-id: b9a546304fd59d51
          enum:
          - INTENT_FAQ
          - INTENT_INFO_CERTIFICATE
          - INTENT_INFO_COMPANY
          - INTENT_INFO_INTEGRATION
          - INTENT_INFO_PLAN
          - INTENT_INFO_PRODUCT
        description: |-
          * `INTENT_INFO_COMPANY` - The company
          * `INTENT_INFO_PRODUCT` - Products
          * `INTENT_INFO_PLAN` - Plans
          * `INTENT_INFO_CERTIFICATE` - Digital certificates
          * `INTENT_INFO_INTEGRATION` - Integrations
          * `INTENT_FAQ` - Frequent questions
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedArticleList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: gatte_articles_create
      description: What the bot answers from. Once a write is answered, the bot finds
        the article.
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ArticleRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ArticleRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ArticleRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Article'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/articles/{id}/:
    get:
      operationId: gatte_articles_retrieve
      description: What the bot answers from. Once a write is answered, the bot finds
        the article.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this article.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Article'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: gatte_articles_update
      description: What the bot answers from. Once a write is answered, the bot finds
        the article.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this article.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ArticleRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ArticleRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ArticleRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Article'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: gatte_articles_partial_update
      description: What the bot answers from. Once a write is answered, the bot finds
        the article.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this article.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedArticleRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedArticleRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedArticleRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Article'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: gatte_articles_destroy
      description: What the bot answers from. Once a write is answered, the bot finds
        the article.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this article.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/bot/:
    get:
      operationId: gatte_bot_retrieve
      description: The published menu and flows.
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Definition'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: gatte_bot_update
      description: Publish a whole definition. A 400 gives each fault's place and
        cause.
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DefinitionRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/DefinitionRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/DefinitionRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Definition'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/calendars/:
    get:
      operationId: gatte_calendars_list
      description: The people, rooms and services that take bookings. One that has
        any cannot be deleted.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCalendarList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: gatte_calendars_create
      description: The people, rooms and services that take bookings. One that has
        any cannot be deleted.
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CalendarRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CalendarRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CalendarRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Calendar'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/calendars/{id}/:
    get:
      operationId: gatte_calendars_retrieve
      description: The people, rooms and services that take bookings. One that has
        any cannot be deleted.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this calendar.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Calendar'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: gatte_calendars_update
      description: The people, rooms and services that take bookings. One that has
        any cannot be deleted.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this calendar.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CalendarRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CalendarRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CalendarRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Calendar'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: gatte_calendars_partial_update
      description: The people, rooms and services that take bookings. One that has
        any cannot be deleted.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this calendar.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedCalendarRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedCalendarRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedCalendarRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Calendar'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: gatte_calendars_destroy
      description: The people, rooms and services that take bookings. One that has
        any cannot be deleted.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this calendar.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/campaigns/:
    get:
      operationId: gatte_campaigns_list
      description: A new one is a draft. Its transitions are `start`, `pause`, `resume`
        and `cancel`.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: 2ad516a8bc80369c
          enum:
          - cancelled
          - done
          - draft
          - paused
          - running
        description: |-
          * `draft` - Draft
          * `running` - Running
          * `paused` - Paused
          * `done` - Done
          * `cancelled` - Cancelled
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCampaignList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: gatte_campaigns_create
      description: A new one is a draft. Its transitions are `start`, `pause`, `resume`
        and `cancel`.
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CampaignRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CampaignRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CampaignRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/campaigns/{id}/:
    get:
      operationId: gatte_campaigns_retrieve
      description: A new one is a draft. Its transitions are `start`, `pause`, `resume`
        and `cancel`.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: gatte_campaigns_update
      description: A new one is a draft. Its transitions are `start`, `pause`, `resume`
        and `cancel`.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CampaignRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CampaignRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CampaignRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: gatte_campaigns_partial_update
      description: A new one is a draft. Its transitions are `start`, `pause`, `resume`
        and `cancel`.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedCampaignRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedCampaignRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedCampaignRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: gatte_campaigns_destroy
      description: A new one is a draft. Its transitions are `start`, `pause`, `resume`
        and `cancel`.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/campaigns/{id}/preview/:
    get:
      operationId: gatte_campaigns_preview_retrieve
      description: Who is still to be written to, and what the first would read.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Preview'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/campaigns/{id}/recipients/:
    get:
      operationId: gatte_campaigns_recipients_list
      description: The people behind the counts, and the rows that were left out.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: status
        schema:
          type: string
          enum:
          - answered
          - delivered
          - failed
          - left_out
          - opted_out
          - read
          - sent
          - skipped
          - unconfirmed
          - waiting
        description: A count's name.
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedRecipientList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/campaigns/{id}/test/:
    post:
      operationId: gatte_campaigns_test_create
      description: Send the first person's message to this contact, now. It is in
        none of the counts.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TestSendRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/TestSendRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/TestSendRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Recipient'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/campaigns/{id}/transitions/:
    post:
      operationId: gatte_campaigns_transitions_create
      description: Make one of the record's `transitions`, and answer with the record.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this campaign.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/MoveRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/channels/:
    get:
      operationId: gatte_channels_list
      description: WhatsApp numbers and web chats. A secret is never shown, and an
        edit without it keeps it.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedChannelList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: gatte_channels_create
      description: WhatsApp numbers and web chats. A secret is never shown, and an
        edit without it keeps it.
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChannelRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ChannelRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ChannelRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Channel'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/channels/{id}/:
    get:
      operationId: gatte_channels_retrieve
      description: WhatsApp numbers and web chats. A secret is never shown, and an
        edit without it keeps it.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this channel.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Channel'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: gatte_channels_update
      description: WhatsApp numbers and web chats. A secret is never shown, and an
        edit without it keeps it.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this channel.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChannelRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ChannelRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ChannelRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Channel'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: gatte_channels_partial_update
      description: WhatsApp numbers and web chats. A secret is never shown, and an
        edit without it keeps it.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this channel.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedChannelRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedChannelRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedChannelRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Channel'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/channels/{id}/templates/:
    get:
      operationId: gatte_channels_templates_retrieve
      description: The approved templates, as the provider lists them now. Agents
        may ask.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this channel.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Templates'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/completed-flows/:
    get:
      operationId: gatte_completed_flows_list
      description: Each time that a customer finished a flow, with their answers.
      parameters:
      - in: query
        name: contact
        schema:
          type: string
      - in: query
        name: contact_type
        schema:
          type: string
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: day
        schema:
          type: string
          format: date
      - in: query
        name: flow
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: q
        schema:
          type: string
        description: Words of any answer.
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCompletedFlowList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/completed-flows/{id}/:
    get:
      operationId: gatte_completed_flows_retrieve
      description: Each time that a customer finished a flow, with their answers.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this completed flow.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CompletedFlow'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/connections/:
    get:
      operationId: gatte_connections_list
      description: The systems that flows ask. One that the published bot uses keeps
        its name, and stays.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedConnectionList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: gatte_connections_create
      description: The systems that flows ask. One that the published bot uses keeps
        its name, and stays.
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ConnectionRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ConnectionRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ConnectionRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Connection'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/connections/{id}/:
    get:
      operationId: gatte_connections_retrieve
      description: The systems that flows ask. One that the published bot uses keeps
        its name, and stays.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this connection.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Connection'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: gatte_connections_update
      description: The systems that flows ask. One that the published bot uses keeps
        its name, and stays.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this connection.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ConnectionRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ConnectionRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ConnectionRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Connection'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: gatte_connections_partial_update
      description: The systems that flows ask. One that the published bot uses keeps
        its name, and stays.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this connection.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedConnectionRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedConnectionRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedConnectionRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Connection'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: gatte_connections_destroy
      description: The systems that flows ask. One that the published bot uses keeps
        its name, and stays.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this connection.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/contacts/:
    get:
      operationId: gatte_contacts_list
      description: The people who write in. A message or a ticket with a new address
        makes one.
      parameters:
      - in: query
        name: contact
        schema:
          type: string
      - in: query
        name: contact_type
        schema:
          type: string
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: label
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedContactList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/contacts/{id}/:
    get:
      operationId: gatte_contacts_retrieve
      description: The people who write in. A message or a ticket with a new address
        makes one.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[0-9]+$
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Contact'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: gatte_contacts_update
      description: The people who write in. A message or a ticket with a new address
        makes one.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[0-9]+$
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ContactRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ContactRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ContactRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Contact'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: gatte_contacts_partial_update
      description: The people who write in. A message or a ticket with a new address
        makes one.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[0-9]+$
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedContactRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedContactRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedContactRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Contact'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/contacts/erase/:
    post:
      operationId: gatte_contacts_erase_create
      description: Erase a contact, with their messages, files and records. It cannot
        be undone.
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ErasureRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ErasureRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ErasureRequest'
        required: true
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/contacts/export/:
    post:
      operationId: gatte_contacts_export_create
      description: 'Download everything kept about a contact: a zip with `data.json`
        and their files.'
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DataSubjectRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/DataSubjectRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/DataSubjectRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/zip:
              schema:
                type: string
                format: binary
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/contacts/merge/:
    post:
      operationId: gatte_contacts_merge_create
      description: Merge a contact, with their whole history, into another. It cannot
        be undone.
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MergeRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/MergeRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/MergeRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Contact'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/contacts/messages/:
    post:
      operationId: gatte_contacts_messages_create
      description: Write to a contact, who may be new. Like any reply, it claims them.
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FirstMessageRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/FirstMessageRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/FirstMessageRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Message'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/conversations/:
    get:
      operationId: gatte_conversations_list
      description: Conversations with the bot. Staff can take one over, or close it.
      parameters:
      - in: query
        name: contact
        schema:
          type: string
      - in: query
        name: contact_type
        schema:
          type: string
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: a12b1e6c27adf8db
          enum:
          - STATE_AI_FREE
          - STATE_CLOSED
          - STATE_DEMO_FLOW_DONE
          - STATE_DEMO_FLOW_S1
          - STATE_DEMO_FLOW_S2
          - STATE_FLOW
          - STATE_HUMAN
          - STATE_IDLE
          - STATE_LEAD_FLOW_DONE
          - STATE_LEAD_FLOW_S1
          - STATE_LEAD_FLOW_S2
          - STATE_LEAD_FLOW_S3
          - STATE_LEAD_FLOW_S4
          - STATE_MENU
          - STATE_TICKET_FLOW_DONE
          - STATE_TICKET_FLOW_S1
          - STATE_TICKET_FLOW_S2
          - STATE_TICKET_FLOW_S3
          - STATE_TICKET_FLOW_S4
        description: |-
          * `STATE_IDLE` - Idle
          * `STATE_MENU` - Menu
          * `STATE_AI_FREE` - Free conversation
          * `STATE_TICKET_FLOW_S1` - Ticket: name
          * `STATE_TICKET_FLOW_S2` - Ticket: e-mail
          * `STATE_TICKET_FLOW_S3` - Ticket: description
          * `STATE_TICKET_FLOW_S4` - Ticket: priority
          * `STATE_TICKET_FLOW_DONE` - Ticket: opened
          * `STATE_LEAD_FLOW_S1` - Lead: name
          * `STATE_LEAD_FLOW_S2` - Lead: company
          * `STATE_LEAD_FLOW_S3` - Lead: interest
          * `STATE_LEAD_FLOW_S4` - Lead: e-mail
          * `STATE_LEAD_FLOW_DONE` - Lead: saved
          * `STATE_DEMO_FLOW_S1` - Demo: date and time
          * `STATE_DEMO_FLOW_S2` - Demo: confirmation
          * `STATE_DEMO_FLOW_DONE` - Demo: booked
          * `STATE_FLOW` - In a flow
          * `STATE_HUMAN` - With an agent
          * `STATE_CLOSED` - Closed
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedConversationList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/conversations/{id}/:
    get:
      operationId: gatte_conversations_retrieve
      description: Conversations with the bot. Staff can take one over, or close it.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        description: A UUID string identifying this conversation.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Conversation'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/conversations/{id}/transitions/:
    post:
      operationId: gatte_conversations_transitions_create
      description: Make one of the record's `transitions`, and answer with the record.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        description: A UUID string identifying this conversation.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/MoveRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Conversation'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/custom-fields/:
    get:
      operationId: gatte_custom_fields_list
      description: The firm's own fields on contacts, tickets and leads. Deleting
        one deletes its values.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: record
        schema:
          type: string
          x-spec-enum-id: 56f78cb4c652b4bc
          title: Belongs to
          enum:
          - contact
          - lead
          - ticket
        description: |-
          * `contact` - Contact
          * `ticket` - Ticket
          * `lead` - Lead
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCustomFieldList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: gatte_custom_fields_create
      description: The firm's own fields on contacts, tickets and leads. Deleting
        one deletes its values.
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CustomFieldRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CustomFieldRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CustomFieldRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CustomField'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/custom-fields/{id}/:
    get:
      operationId: gatte_custom_fields_retrieve
      description: The firm's own fields on contacts, tickets and leads. Deleting
        one deletes its values.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this custom field.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CustomField'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: gatte_custom_fields_update
      description: The firm's own fields on contacts, tickets and leads. Deleting
        one deletes its values.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this custom field.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CustomFieldRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CustomFieldRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CustomFieldRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CustomField'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: gatte_custom_fields_partial_update
      description: The firm's own fields on contacts, tickets and leads. Deleting
        one deletes its values.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this custom field.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedCustomFieldRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedCustomFieldRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedCustomFieldRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CustomField'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: gatte_custom_fields_destroy
      description: The firm's own fields on contacts, tickets and leads. Deleting
        one deletes its values.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this custom field.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/customers/:
    get:
      operationId: gatte_customers_list
      description: Customers. A list that is sent replaces the stored one; one that
        is left out stays.
      parameters:
      - in: query
        name: contact
        schema:
          type: string
      - in: query
        name: contact_type
        schema:
          type: string
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: document
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: name
        schema:
          type: string
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCustomerList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: gatte_customers_create
      description: Create a customer (201), or update the one with this CNPJ or CPF
        (200).
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CustomerRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CustomerRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CustomerRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Customer'
          description: ''
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Customer'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/customers/{id}/:
    get:
      operationId: gatte_customers_retrieve
      description: Customers. A list that is sent replaces the stored one; one that
        is left out stays.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this customer.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Customer'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: gatte_customers_update
      description: Customers. A list that is sent replaces the stored one; one that
        is left out stays.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this customer.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CustomerRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CustomerRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CustomerRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Customer'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: gatte_customers_partial_update
      description: Customers. A list that is sent replaces the stored one; one that
        is left out stays.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this customer.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedCustomerRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedCustomerRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedCustomerRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Customer'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: gatte_customers_destroy
      description: Customers. A list that is sent replaces the stored one; one that
        is left out stays.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this customer.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/demos/:
    get:
      operationId: gatte_demos_list
      description: 'Bookings: inside opening hours, and never two at once on a calendar.'
      parameters:
      - in: query
        name: calendar
        schema:
          type: string
      - in: query
        name: contact
        schema:
          type: string
      - in: query
        name: contact_type
        schema:
          type: string
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: day
        schema:
          type: string
          format: date
      - in: query
        name: host
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: 28f5db8989df3b16
          enum:
          - cancelled
          - done
          - no_show
          - scheduled
        description: |-
          * `scheduled` - Scheduled
          * `done` - Done
          * `no_show` - No-show
          * `cancelled` - Cancelled
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedDemoList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: gatte_demos_create
      description: 'Bookings: inside opening hours, and never two at once on a calendar.'
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DemoRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/DemoRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/DemoRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Demo'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/demos/{id}/:
    get:
      operationId: gatte_demos_retrieve
      description: 'Bookings: inside opening hours, and never two at once on a calendar.'
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this booking.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Demo'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: gatte_demos_update
      description: 'Bookings: inside opening hours, and never two at once on a calendar.'
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this booking.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DemoRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/DemoRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/DemoRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Demo'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: gatte_demos_partial_update
      description: 'Bookings: inside opening hours, and never two at once on a calendar.'
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this booking.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedDemoRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedDemoRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedDemoRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Demo'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/demos/{id}/transitions/:
    post:
      operationId: gatte_demos_transitions_create
      description: Make one of the record's `transitions`, and answer with the record.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this booking.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/MoveRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Demo'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/escalations/:
    get:
      operationId: gatte_escalations_list
      description: The queue for a person.
      parameters:
      - in: query
        name: agent
        schema:
          type: string
      - in: query
        name: contact
        schema:
          type: string
      - in: query
        name: contact_type
        schema:
          type: string
      - in: query
        name: conversation
        schema:
          type: string
          format: uuid
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: label
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: sla
        schema:
          type: string
          enum:
          - breached
          - running
        description: |-
          * `running` - Running
          * `breached` - Breached
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: 03617027c5b4dad3
          enum:
          - claimed
          - closed
          - handed_back
          - waiting
        description: |-
          * `waiting` - Waiting
          * `claimed` - Claimed
          * `handed_back` - Handed back
          * `closed` - Closed
      - in: query
        name: team
        schema:
          type: string
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedEscalationList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/escalations/{id}/:
    get:
      operationId: gatte_escalations_retrieve
      description: The queue for a person.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this escalation.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Escalation'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: gatte_escalations_update
      description: The queue for a person.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this escalation.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EscalationRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/EscalationRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/EscalationRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Escalation'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: gatte_escalations_partial_update
      description: The queue for a person.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this escalation.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedEscalationRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedEscalationRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedEscalationRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Escalation'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/escalations/{id}/messages/:
    post:
      operationId: gatte_escalations_messages_create
      description: Reply to the contact, which claims them if they are waiting, or
        leave a note.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this escalation.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AgentMessageRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/AgentMessageRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/AgentMessageRequest'
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Message'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/escalations/{id}/transitions/:
    post:
      operationId: gatte_escalations_transitions_create
      description: Make one of the record's `transitions`, and answer with the record.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this escalation.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/MoveRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Escalation'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/leads/:
    get:
      operationId: gatte_leads_list
      description: Sales leads. Creating one for a contact who has an open lead updates
        that lead.
      parameters:
      - in: query
        name: contact
        schema:
          type: string
      - in: query
        name: contact_type
        schema:
          type: string
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: email
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: owner
        schema:
          type: string
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: 2c3cee8afb90e15a
          enum:
          - contacted
          - lost
          - new
          - qualified
          - won
        description: |-
          * `new` - New
          * `contacted` - Contacted
          * `qualified` - Qualified
          * `won` - Won
          * `lost` - Lost
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedLeadList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: gatte_leads_create
      description: Sales leads. Creating one for a contact who has an open lead updates
        that lead.
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LeadRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/LeadRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/LeadRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lead'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/leads/{id}/:
    get:
      operationId: gatte_leads_retrieve
      description: Sales leads. Creating one for a contact who has an open lead updates
        that lead.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this lead.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lead'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: gatte_leads_update
      description: Sales leads. Creating one for a contact who has an open lead updates
        that lead.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this lead.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LeadRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/LeadRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/LeadRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lead'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: gatte_leads_partial_update
      description: Sales leads. Creating one for a contact who has an open lead updates
        that lead.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this lead.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedLeadRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedLeadRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedLeadRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lead'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/leads/{id}/transitions/:
    post:
      operationId: gatte_leads_transitions_create
      description: Make one of the record's `transitions`, and answer with the record.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this lead.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/MoveRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lead'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/messages/:
    get:
      operationId: gatte_messages_list
      description: Messages across conversations, oldest first.
      parameters:
      - in: query
        name: after
        schema:
          type: integer
        description: The id of the last message that you have.
      - in: query
        name: author
        schema:
          type: string
          x-spec-enum-id: 2732a39b8fd1c7d5
          enum:
          - agent
          - bot
          - contact
          - note
        description: |-
          * `contact` - Contact
          * `bot` - Bot
          * `agent` - Agent
          * `note` - Private note
      - in: query
        name: contact
        schema:
          type: string
      - in: query
        name: contact_type
        schema:
          type: string
      - in: query
        name: conversation
        schema:
          type: string
          format: uuid
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedMessageList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: gatte_messages_create
      description: Hand a contact's message to the bot.
      parameters:
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`wait=N` waits up to N seconds, at most 30, for the turn.'
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ContactMessageRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ContactMessageRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ContactMessageRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GatteTurn'
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GatteTurn'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/parse/:
    post:
      operationId: gatte_parse_create
      description: Read a text's intents, date and time. Changes nothing.
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ParseRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ParseRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ParseRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Reading'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/search/:
    get:
      operationId: gatte_search_retrieve
      description: Search messages, notes, transcripts, comments and records, as far
        as your role sees.
      parameters:
      - in: query
        name: contact
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - in: query
        name: contact_type
        schema:
          enum:
          - phone
          - id
          - ''
          type: string
          x-spec-enum-id: f330158464ffaced
        description: |-
          `id` keeps a numeric id from being read as a phone number.

          * `phone` - phone
          * `id` - id
      - in: query
        name: kind
        schema:
          enum:
          - message
          - comment
          - ticket
          - contact
          - customer
          - lead
          type: string
          x-spec-enum-id: 2f8ccb003b5a7e70
          minLength: 1
        description: |-
          * `message` - message
          * `comment` - comment
          * `ticket` - ticket
          * `contact` - contact
          * `customer` - customer
          * `lead` - lead
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 1000
          minimum: 1
          default: 100
      - in: query
        name: offset
        schema:
          type: integer
          maximum: 5000
          minimum: 0
          default: 0
      - in: query
        name: q
        schema:
          type: string
          maxLength: 1000
        description: Words, in any order.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Hits'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/sources/:
    get:
      operationId: gatte_sources_list
      description: Files and addresses that become articles. Deleting one deletes
        its unedited articles.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedSourceList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: gatte_sources_create
      description: A file name or an address that is already a source is imported
        over it.
      parameters:
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`wait=N` waits up to N seconds, at most 30, for the turn.'
      tags:
      - gatte
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewSourceRequest'
          application/json:
            schema:
              $ref: '#/components/schemas/NewSourceRequest'
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Source'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/sources/{id}/:
    get:
      operationId: gatte_sources_retrieve
      description: Files and addresses that become articles. Deleting one deletes
        its unedited articles.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this source.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Source'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: gatte_sources_destroy
      description: Files and addresses that become articles. Deleting one deletes
        its unedited articles.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this source.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/sources/{id}/reimport/:
    post:
      operationId: gatte_sources_reimport_create
      description: Read the address, or the stored file, again.
      parameters:
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`wait=N` waits up to N seconds, at most 30, for the turn.'
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this source.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Source'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/teams/:
    get:
      operationId: gatte_teams_list
      description: Deleting one leaves its chats and tickets in the common queue.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedTeamList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: gatte_teams_create
      description: Deleting one leaves its chats and tickets in the common queue.
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TeamRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/TeamRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/TeamRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Team'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/teams/{id}/:
    get:
      operationId: gatte_teams_retrieve
      description: Deleting one leaves its chats and tickets in the common queue.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this team.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Team'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: gatte_teams_update
      description: Deleting one leaves its chats and tickets in the common queue.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this team.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TeamRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/TeamRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/TeamRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Team'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: gatte_teams_partial_update
      description: Deleting one leaves its chats and tickets in the common queue.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this team.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedTeamRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedTeamRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedTeamRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Team'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: gatte_teams_destroy
      description: Deleting one leaves its chats and tickets in the common queue.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this team.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '204':
          description: No response body
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/tickets/:
    get:
      operationId: gatte_tickets_list
      description: Support tickets and formal complaints.
      parameters:
      - in: query
        name: assignee
        schema:
          type: string
      - in: query
        name: contact
        schema:
          type: string
      - in: query
        name: contact_type
        schema:
          type: string
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: kind
        schema:
          type: string
          x-spec-enum-id: c76776003e878721
          enum:
          - complaint
          - support
        description: |-
          * `support` - Support
          * `complaint` - Formal complaint
      - in: query
        name: label
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: priority
        schema:
          type: string
          x-spec-enum-id: e88e28221543c897
          enum:
          - critical
          - high
          - low
          - medium
        description: |-
          * `low` - Low
          * `medium` - Medium
          * `high` - High
          * `critical` - Critical
      - in: query
        name: protocol
        schema:
          type: string
      - in: query
        name: sla
        schema:
          type: string
          enum:
          - breached
          - running
        description: |-
          * `running` - Running
          * `breached` - Breached
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: 58f313f7df31f173
          enum:
          - closed
          - in_progress
          - open
          - resolved
          - waiting_customer
        description: |-
          * `open` - Open
          * `in_progress` - In progress
          * `waiting_customer` - Waiting for the customer
          * `resolved` - Resolved
          * `closed` - Closed
      - in: query
        name: team
        schema:
          type: string
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedTicketList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: gatte_tickets_create
      description: Support tickets and formal complaints.
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TicketRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/TicketRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/TicketRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/tickets/{id}/:
    get:
      operationId: gatte_tickets_retrieve
      description: Support tickets and formal complaints.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this ticket.
        required: true
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: gatte_tickets_update
      description: Support tickets and formal complaints.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this ticket.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TicketRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/TicketRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/TicketRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: gatte_tickets_partial_update
      description: Support tickets and formal complaints.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this ticket.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedTicketRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedTicketRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedTicketRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/tickets/{id}/comments/:
    get:
      operationId: gatte_tickets_comments_list
      description: The ticket's comments, oldest first.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this ticket.
        required: true
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - gatte
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedCommentList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: gatte_tickets_comments_create
      description: Comment on the ticket.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this ticket.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CommentRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CommentRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/CommentRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Comment'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/gatte/tickets/{id}/transitions/:
    post:
      operationId: gatte_tickets_transitions_create
      description: Make one of the record's `transitions`, and answer with the record.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this ticket.
        required: true
      tags:
      - gatte
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/MoveRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/pachai/conversations/:
    get:
      operationId: pachai_conversations_list
      description: The conversations of your products. Their state is inferred, so
        `transitions` is empty.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: query
        name: finding
        schema:
          type: integer
          maximum: 9223372036854775807
          minimum: -9223372036854775808
          format: int64
          nullable: true
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: product
        schema:
          type: integer
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: 4bbfb47833f7c59a
          enum:
          - clarification
          - convergence
          - exploration
          - paused
          - veredict_check
        description: |-
          * `exploration` - Exploration
          * `clarification` - Clarification
          * `convergence` - Convergence
          * `veredict_check` - Verdict check
          * `paused` - Paused
      tags:
      - pachai
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedProductConversationList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: pachai_conversations_create
      description: The conversations of your products. Their state is inferred, so
        `transitions` is empty.
      tags:
      - pachai
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProductConversationRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ProductConversationRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ProductConversationRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProductConversation'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/pachai/conversations/{id}/:
    get:
      operationId: pachai_conversations_retrieve
      description: The conversations of your products. Their state is inferred, so
        `transitions` is empty.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        description: A UUID string identifying this product conversation.
        required: true
      tags:
      - pachai
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProductConversation'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: pachai_conversations_update
      description: The conversations of your products. Their state is inferred, so
        `transitions` is empty.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        description: A UUID string identifying this product conversation.
        required: true
      tags:
      - pachai
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProductConversationRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ProductConversationRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ProductConversationRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProductConversation'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: pachai_conversations_partial_update
      description: The conversations of your products. Their state is inferred, so
        `transitions` is empty.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        description: A UUID string identifying this product conversation.
        required: true
      tags:
      - pachai
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedProductConversationRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedProductConversationRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedProductConversationRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProductConversation'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/pachai/conversations/{id}/messages/:
    get:
      operationId: pachai_conversations_messages_list
      description: Everything said, oldest first.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        description: A UUID string identifying this product conversation.
        required: true
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      tags:
      - pachai
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedProductMessageList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/pachai/conversations/{id}/transitions/:
    post:
      operationId: pachai_conversations_transitions_create
      description: Make one of the record's `transitions`, and answer with the record.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        description: A UUID string identifying this product conversation.
        required: true
      tags:
      - pachai
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/MoveRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/MoveRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProductConversation'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/pachai/infer/:
    post:
      operationId: pachai_infer_create
      description: Infer the state of a history. Changes nothing.
      tags:
      - pachai
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/HistoryRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/HistoryRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/HistoryRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Inference'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/pachai/messages/:
    post:
      operationId: pachai_messages_create
      description: Say something in a conversation.
      parameters:
      - in: header
        name: Prefer
        schema:
          type: string
        description: '`wait=N` waits up to N seconds, at most 30, for the turn.'
      tags:
      - pachai
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PachaiMessageRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PachaiMessageRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PachaiMessageRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/pachai/products/:
    get:
      operationId: pachai_products_list
      description: The products that you are a member of. Whoever creates one owns
        it.
      parameters:
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: name
        schema:
          type: string
      tags:
      - pachai
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedProductList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: pachai_products_create
      description: The products that you are a member of. Whoever creates one owns
        it.
      tags:
      - pachai
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProductRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ProductRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ProductRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Product'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/pachai/products/{id}/:
    get:
      operationId: pachai_products_retrieve
      description: The products that you are a member of. Whoever creates one owns
        it.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this product.
        required: true
      tags:
      - pachai
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Product'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    put:
      operationId: pachai_products_update
      description: The products that you are a member of. Whoever creates one owns
        it.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this product.
        required: true
      tags:
      - pachai
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProductRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ProductRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ProductRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Product'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      operationId: pachai_products_partial_update
      description: The products that you are a member of. Whoever creates one owns
        it.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this product.
        required: true
      tags:
      - pachai
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedProductRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedProductRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/PatchedProductRequest'
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Product'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/pachai/products/{id}/members/:
    post:
      operationId: pachai_products_members_create
      description: Add a member, change their role or remove them. For owners. Answers
        with the product.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this product.
        required: true
      tags:
      - pachai
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProductMemberRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/ProductMemberRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/ProductMemberRequest'
        required: true
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Product'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/pachai/verdicts/:
    get:
      operationId: pachai_verdicts_list
      description: What users decided, newest first. To change one, record another
        that supersedes it.
      parameters:
      - in: query
        name: card
        schema:
          type: integer
          maximum: 9223372036854775807
          minimum: -9223372036854775808
          format: int64
          nullable: true
      - in: query
        name: conversation
        schema:
          type: string
          format: uuid
      - name: cursor
        required: false
        in: query
        description: The pagination cursor value.
        schema:
          type: string
      - name: limit
        required: false
        in: query
        description: Number of results to return per page.
        schema:
          type: integer
      - in: query
        name: product
        schema:
          type: integer
      tags:
      - pachai
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaginatedVerdictList'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: pachai_verdicts_create
      description: What users decided, newest first. To change one, record another
        that supersedes it.
      tags:
      - pachai
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VerdictRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/VerdictRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/VerdictRequest'
        required: true
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Verdict'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/pachai/verdicts/{id}/:
    get:
      operationId: pachai_verdicts_retrieve
      description: What users decided, newest first. To change one, record another
        that supersedes it.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this verdict.
        required: true
      tags:
      - pachai
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Verdict'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/pachai/verdicts/{id}/card/:
    post:
      operationId: pachai_verdicts_card_create
      description: Put it, once, on the board of the consulting session whose finding
        it discussed.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        description: A unique integer value identifying this verdict.
        required: true
      tags:
      - pachai
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VerdictCardRequest'
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/VerdictCardRequest'
          application/x-www-form-urlencoded:
            schema:
              $ref: '#/components/schemas/VerdictCardRequest'
      security:
      - key: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Verdict'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /api/v1/turns/{id}/:
    get:
      operationId: turns_retrieve
      description: Read a turn, finished or not.
      parameters:
      - in: path
        name: id
        schema:
          type: string
          format: uuid
        required: true
      tags:
      - turns
      security:
      - key: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
          description: ''
        4XX:
          description: Problem details
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
components:
  schemas:
    ActionReport:
      type: object
      properties:
        type:
          type: string
        status:
          enum:
          - done
          - unchanged
          - refused
          - failed
          type: string
          description: |-
            * `done` - done
            * `unchanged` - unchanged
            * `refused` - refused
            * `failed` - failed
          x-spec-enum-id: 24dc0007b34a30c6
        detail:
          type: string
      required:
      - detail
      - status
      - type
    ActionsRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        actions:
          type: array
          items:
            nullable: true
          description: One that cannot be read is reported as `refused`, and the others
            run.
        id:
          type: string
          description: Makes a repeat harmless.
          maxLength: 255
      required:
      - actions
    Agent:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        user:
          type: string
          description: A username. A request may give the id.
          readOnly: true
          nullable: true
        available:
          type: boolean
        chat_limit:
          type: integer
          maximum: 1000
          minimum: 0
          nullable: true
          title: Most chats at once
        ticket_limit:
          type: integer
          maximum: 1000
          minimum: 0
          nullable: true
          title: Most tickets at once
      required:
      - id
      - user
    AgentMessageRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        text:
          type: string
          description: Required without a file or a template.
          maxLength: 16000
        id:
          type: string
          description: Makes a repeat harmless.
          maxLength: 255
        file:
          type: string
          format: binary
        private:
          type: boolean
          default: false
          description: A note, which only staff read.
        quoted:
          type: integer
          maximum: 1000000000000000000
          minimum: 1
          format: int64
          description: The message that it answers.
        channel:
          type: integer
          description: Write by it from now on.
        template:
          allOf:
          - $ref: '#/components/schemas/TemplateChoiceRequest'
          description: In place of the text.
    AgentRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        available:
          type: boolean
        chat_limit:
          type: integer
          maximum: 1000
          minimum: 0
          nullable: true
          title: Most chats at once
        ticket_limit:
          type: integer
          maximum: 1000
          minimum: 0
          nullable: true
          title: Most tickets at once
    Analysis:
      type: object
      description: |-
        Once done, it adds its result: `figures`, `table`, `rows_used`, `rows_excluded`, `formula`,
        `assumptions`, `findings`, `notices`, `chart`, and the `changes` since `previous`.
      properties:
        id:
          type: integer
          readOnly: true
        session:
          type: string
          format: uuid
          readOnly: true
          title: Consulting session
        state:
          enum:
          - pending
          - done
          - failed
          type: string
          description: |-
            * `pending` - In progress
            * `done` - Done
            * `failed` - Failed
          x-spec-enum-id: e18de859b9bca576
          readOnly: true
        progress:
          type: integer
          readOnly: true
        error:
          type: string
          readOnly: true
          title: Cause of the failure
        created_at:
          type: string
          format: date-time
          readOnly: true
          title: Created
        dataset:
          type: integer
          readOnly: true
          nullable: true
        method:
          type: string
          readOnly: true
        title:
          type: string
          readOnly: true
        columns:
          type: object
          additionalProperties: {}
          readOnly: true
        params:
          readOnly: true
          title: Parameters
        filters:
          readOnly: true
        computed_on:
          type: string
          format: date
          readOnly: true
        evidence:
          type: integer
          readOnly: true
          nullable: true
        previous:
          type: integer
          readOnly: true
          nullable: true
          title: Before
      required:
      - columns
      - computed_on
      - created_at
      - dataset
      - error
      - evidence
      - filters
      - id
      - method
      - params
      - previous
      - progress
      - session
      - state
      - title
    Answer:
      type: object
      properties:
        id:
          type: integer
        query:
          type: object
          additionalProperties: {}
          description: With its `dataset`. It can be posted back as it is.
        columns:
          type: array
          items:
            type: string
        units:
          type: array
          items:
            type: string
          description: Of each column.
        rows:
          type: array
          items:
            type: array
            items:
              type: string
              nullable: true
          description: In the order shown. Decimals are strings, and rates are fractions.
        keys:
          type: array
          items:
            type: string
          description: Open each row's rows.
        figures:
          type: object
          additionalProperties: {}
          description: Each measure's overall value.
        sentence:
          type: string
        restatement:
          type: string
        notes:
          type: array
          items:
            type: string
        chart:
          type: object
          additionalProperties: {}
          nullable: true
      required:
      - chart
      - columns
      - figures
      - id
      - keys
      - notes
      - query
      - restatement
      - rows
      - sentence
      - units
    Article:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        title:
          type: string
          maxLength: 1000
        body:
          type: string
          maxLength: 200000
        questions:
          type: array
          items:
            type: string
          nullable: true
          maxItems: 500
        is_published:
          type: boolean
          title: Published
        topic:
          enum:
          - INTENT_INFO_COMPANY
          - INTENT_INFO_PRODUCT
          - INTENT_INFO_PLAN
          - INTENT_INFO_CERTIFICATE
          - INTENT_INFO_INTEGRATION
          - INTENT_FAQ
          type: string
          description: |-
            * `INTENT_INFO_COMPANY` - The company
            * `INTENT_INFO_PRODUCT` - Products
            * `INTENT_INFO_PLAN` - Plans
            * `INTENT_INFO_CERTIFICATE` - Digital certificates
            * `INTENT_INFO_INTEGRATION` - Integrations
            * `INTENT_FAQ` - Frequent questions
          x-spec-enum-id: b9a546304fd59d51
        menu_option:
          enum:
          - 1
          - 2
          - 3
          - null
          type: integer
          x-spec-enum-id: ef460e69660c9bfc
          nullable: true
          description: |-
            This option of the menu sends this article, in place of the one it sent.

            * `1` - 1 – The company
            * `2` - 2 – Products
            * `3` - 3 – Plans
        position:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The order of the list of frequent questions.
        is_sample:
          type: boolean
          readOnly: true
          title: Sample
          description: 'Came with Balcão: rewrite it for your company.'
        source:
          type: integer
          readOnly: true
          nullable: true
        updated_at:
          type: string
          format: date-time
          readOnly: true
          title: Updated
      required:
      - body
      - id
      - is_sample
      - source
      - title
      - updated_at
    ArticleRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        title:
          type: string
          minLength: 1
          maxLength: 1000
        body:
          type: string
          minLength: 1
          maxLength: 200000
        questions:
          type: array
          items:
            type: string
          nullable: true
          maxItems: 500
        is_published:
          type: boolean
          title: Published
        topic:
          enum:
          - INTENT_INFO_COMPANY
          - INTENT_INFO_PRODUCT
          - INTENT_INFO_PLAN
          - INTENT_INFO_CERTIFICATE
          - INTENT_INFO_INTEGRATION
          - INTENT_FAQ
          type: string
          description: |-
            * `INTENT_INFO_COMPANY` - The company
            * `INTENT_INFO_PRODUCT` - Products
            * `INTENT_INFO_PLAN` - Plans
            * `INTENT_INFO_CERTIFICATE` - Digital certificates
            * `INTENT_INFO_INTEGRATION` - Integrations
            * `INTENT_FAQ` - Frequent questions
          x-spec-enum-id: b9a546304fd59d51
        menu_option:
          enum:
          - 1
          - 2
          - 3
          - null
          type: integer
          x-spec-enum-id: ef460e69660c9bfc
          nullable: true
          description: |-
            This option of the menu sends this article, in place of the one it sent.

            * `1` - 1 – The company
            * `2` - 2 – Products
            * `3` - 3 – Plans
        position:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The order of the list of frequent questions.
      required:
      - body
      - title
    ArticleTitle:
      type: object
      properties:
        id:
          type: integer
        title:
          type: string
      required:
      - id
      - title
    AskRequest:
      type: object
      description: The query's fields, or a `query` that holds them, or else a `question`
        in Portuguese.
      properties:
        dataset:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          description: A query needs it when the session has several.
        question:
          type: string
          maxLength: 16000
        query:
          type: object
          additionalProperties: {}
        measures: {}
        groups: {}
        date: {}
        grain: {}
        period: {}
        versus: {}
        filters: {}
        having: {}
        order: {}
        limit: {}
        limit_each: {}
        share: {}
        join: {}
        project: {}
    Attachment:
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
          maxLength: 255
        content_type:
          type: string
          title: Type
          maxLength: 100
        size:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
        url:
          type: string
          readOnly: true
      required:
      - content_type
      - id
      - name
      - size
      - url
    AttachmentRequest:
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
          minLength: 1
          maxLength: 255
        content_type:
          type: string
          minLength: 1
          title: Type
          maxLength: 100
        size:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
      required:
      - content_type
      - id
      - name
      - size
    Calendar:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
          maxLength: 60
        minutes:
          type: integer
          maximum: 720
          minimum: 5
          title: Length of a booking, in minutes
        hours:
          type: array
          items:
            $ref: '#/components/schemas/Hours'
          description: With none, the company's.
      required:
      - id
      - name
    CalendarRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 60
        minutes:
          type: integer
          maximum: 720
          minimum: 5
          title: Length of a booking, in minutes
        hours:
          type: array
          items:
            $ref: '#/components/schemas/HoursRequest'
          description: With none, the company's.
      required:
      - name
    Campaign:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
          maxLength: 100
        channel:
          type: integer
          description: A WhatsApp channel's id.
        audience:
          description: 'One of {"label": "vip"}, {"contacts": ["+5541987991234"]},
            {"rule": "certificate_expires", "days": 30}. For a sheet, upload `file`
            instead.'
          example:
            label: vip
          oneOf:
          - type: object
            title: By label
            required:
            - label
            properties:
              label:
                type: string
          - type: object
            title: By phone or id
            required:
            - contacts
            properties:
              contacts:
                type: array
                items:
                  type: string
          - type: object
            title: By a daily rule
            required:
            - rule
            properties:
              rule:
                type: string
                enum:
                - certificate_expires
              days:
                type: integer
                minimum: 0
                maximum: 365
                default: 30
          - type: object
            title: By the sheet in `file`
            required:
            - sheet
            properties:
              sheet:
                type: string
              tab:
                type: string
              phone_column:
                type: string
        text:
          type: string
          description: With placeholders, such as {name} or a sheet's {column}. On
            Meta it reaches only those who wrote in the last 24 hours.
          maxLength: 16000
        template:
          allOf:
          - $ref: '#/components/schemas/CampaignTemplate'
          nullable: true
          description: In place of the text. Values take placeholders.
        attachment_name:
          type: string
          readOnly: true
        flow:
          type: string
          description: The flow that an interested answer starts.
          maxLength: 100
        pace:
          type: integer
          maximum: 6000
          minimum: 1
          default: 60
          description: Messages a minute.
        starts_at:
          type: string
          format: date-time
          nullable: true
          description: Nothing is sent before this.
        opening_hours_only:
          type: boolean
          default: true
          description: False sends at any hour.
        state:
          enum:
          - draft
          - running
          - paused
          - done
          - cancelled
          type: string
          description: |-
            * `draft` - Draft
            * `running` - Running
            * `paused` - Paused
            * `done` - Done
            * `cancelled` - Cancelled
          x-spec-enum-id: 2ad516a8bc80369c
          readOnly: true
        transitions:
          type: array
          items:
            type: string
          readOnly: true
          description: What this user may do now.
        waiting_for:
          type: string
          readOnly: true
          description: Why it is not sending now.
        counts:
          allOf:
          - $ref: '#/components/schemas/Counts'
          readOnly: true
        left_out:
          type: array
          items:
            $ref: '#/components/schemas/LeftOut'
          readOnly: true
          description: The first rows that were left out.
        notes:
          type: array
          items:
            type: string
          readOnly: true
          description: How the sheet was read.
        created_at:
          type: string
          format: date-time
          readOnly: true
          title: Created
      required:
      - attachment_name
      - channel
      - counts
      - created_at
      - id
      - left_out
      - name
      - notes
      - state
      - transitions
      - waiting_for
    CampaignRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        channel:
          type: integer
          description: A WhatsApp channel's id.
        audience:
          description: 'One of {"label": "vip"}, {"contacts": ["+5541987991234"]},
            {"rule": "certificate_expires", "days": 30}. For a sheet, upload `file`
            instead.'
          example:
            label: vip
          oneOf:
          - type: object
            title: By label
            required:
            - label
            properties:
              label:
                type: string
          - type: object
            title: By phone or id
            required:
            - contacts
            properties:
              contacts:
                type: array
                items:
                  type: string
          - type: object
            title: By a daily rule
            required:
            - rule
            properties:
              rule:
                type: string
                enum:
                - certificate_expires
              days:
                type: integer
                minimum: 0
                maximum: 365
                default: 30
          - type: object
            title: By the sheet in `file`
            required:
            - sheet
            properties:
              sheet:
                type: string
              tab:
                type: string
              phone_column:
                type: string
        file:
          type: string
          format: binary
          writeOnly: true
          description: The audience, as a CSV or a workbook.
        text:
          type: string
          description: With placeholders, such as {name} or a sheet's {column}. On
            Meta it reaches only those who wrote in the last 24 hours.
          maxLength: 16000
        template:
          allOf:
          - $ref: '#/components/schemas/CampaignTemplateRequest'
          nullable: true
          description: In place of the text. Values take placeholders.
        attachment:
          type: string
          format: binary
          writeOnly: true
          description: Sent with the text, or as a template's header.
        flow:
          type: string
          description: The flow that an interested answer starts.
          maxLength: 100
        pace:
          type: integer
          maximum: 6000
          minimum: 1
          default: 60
          description: Messages a minute.
        starts_at:
          type: string
          format: date-time
          nullable: true
          description: Nothing is sent before this.
        opening_hours_only:
          type: boolean
          default: true
          description: False sends at any hour.
      required:
      - channel
      - name
    CampaignTemplate:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        name:
          type: string
          maxLength: 512
        language:
          type: string
          maxLength: 20
        variables:
          type: object
          additionalProperties:
            type: string
            maxLength: 2000
          description: By the keys that the channel's `templates/` gives.
      required:
      - name
    CampaignTemplateRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 512
        language:
          type: string
          maxLength: 20
        variables:
          type: object
          additionalProperties:
            type: string
            maxLength: 2000
          description: By the keys that the channel's `templates/` gives.
      required:
      - name
    Card:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        title:
          type: string
          maxLength: 200
        description:
          type: string
          maxLength: 16000
        owner:
          type: string
          maxLength: 120
        due:
          type: string
          format: date
          nullable: true
        state:
          enum:
          - todo
          - in_progress
          - blocked
          - done
          type: string
          description: |-
            * `todo` - To do
            * `in_progress` - In progress
            * `blocked` - Blocked
            * `done` - Done
          x-spec-enum-id: f3c420b341202180
          readOnly: true
        transitions:
          type: array
          items:
            type: string
          readOnly: true
          description: What this user may do now.
        is_late:
          type: boolean
          readOnly: true
        measure:
          allOf:
          - $ref: '#/components/schemas/Measure'
          nullable: true
        session:
          type: string
          format: uuid
          readOnly: true
          title: Consulting session
        position:
          type: integer
          readOnly: true
        is_stale:
          type: boolean
          readOnly: true
          title: Stale
        evidence:
          type: array
          items:
            type: integer
            title: Acts on
          readOnly: true
          title: Acts on
        deliverable:
          type: integer
          readOnly: true
          nullable: true
        created_at:
          type: string
          format: date-time
          readOnly: true
          title: Created
      required:
      - created_at
      - deliverable
      - evidence
      - id
      - is_late
      - is_stale
      - position
      - session
      - state
      - title
      - transitions
    CardRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        title:
          type: string
          minLength: 1
          maxLength: 200
        description:
          type: string
          maxLength: 16000
        owner:
          type: string
          maxLength: 120
        due:
          type: string
          format: date
          nullable: true
        measure:
          allOf:
          - $ref: '#/components/schemas/MeasureRequest'
          nullable: true
      required:
      - title
    Certificate:
      type: object
      description: A list that is sent replaces the old one, so even a PATCH sends
        each item whole.
      properties:
        name:
          type: string
          description: 'For example: e-CNPJ A1'
          maxLength: 200
        expires_on:
          type: string
          format: date
      required:
      - expires_on
      - name
    CertificateRequest:
      type: object
      description: A list that is sent replaces the old one, so even a PATCH sends
        each item whole.
      properties:
        name:
          type: string
          minLength: 1
          description: 'For example: e-CNPJ A1'
          maxLength: 200
        expires_on:
          type: string
          format: date
      required:
      - expires_on
      - name
    Channel:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        kind:
          enum:
          - meta
          - evolution
          - web
          type: string
          description: |-
            * `meta` - WhatsApp Cloud API (Meta)
            * `evolution` - Evolution API
            * `web` - Web chat
          x-spec-enum-id: 0a80050c82543698
          title: Provider
        name:
          type: string
          maxLength: 100
        is_active:
          type: boolean
          title: Active
        webhook_url:
          type: string
          readOnly: true
        pause_seconds:
          type: number
          format: double
          maximum: 30
          minimum: 0
          title: Pause, in seconds
          description: Free text that arrives within this pause gets one answer. 0
            turns it off.
        last_error:
          type: string
          readOnly: true
        last_error_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          title: Latest error at
        created_at:
          type: string
          format: date-time
          readOnly: true
          title: Created
        page_url:
          type: string
          format: uri
          readOnly: true
          nullable: true
          description: A web chat's hosted page.
        snippet:
          type: string
          readOnly: true
          nullable: true
          description: The line that puts a web chat on a site.
        phone_number_id:
          type: string
          description: For Meta.
        business_account_id:
          type: string
          description: For Meta.
        ticket_template:
          type: string
          description: For Meta.
        demo_template:
          type: string
          description: For Meta.
        reopen_template:
          type: string
          description: For Meta.
        booking_template:
          type: string
          description: For Meta.
        template_language:
          type: string
          description: For Meta.
        base_url:
          type: string
          description: For Evolution.
        instance:
          type: string
          description: For Evolution.
        title:
          type: string
          description: For Web.
        greeting:
          type: string
          description: For Web.
        colour:
          type: string
          description: For Web.
        allowed_origins:
          type: string
          description: For Web.
        messages_per_minute:
          type: string
          description: For Web.
        visitors_per_minute:
          type: string
          description: For Web.
        uploads_per_minute:
          type: string
          description: For Web.
        max_file_mb:
          type: string
          description: For Web.
        upload_mb_per_day:
          type: string
          description: For Web.
      required:
      - created_at
      - id
      - kind
      - last_error
      - last_error_at
      - page_url
      - snippet
      - webhook_url
    ChannelRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        kind:
          enum:
          - meta
          - evolution
          - web
          type: string
          description: |-
            * `meta` - WhatsApp Cloud API (Meta)
            * `evolution` - Evolution API
            * `web` - Web chat
          x-spec-enum-id: 0a80050c82543698
          title: Provider
        name:
          type: string
          maxLength: 100
        is_active:
          type: boolean
          title: Active
        pause_seconds:
          type: number
          format: double
          maximum: 30
          minimum: 0
          title: Pause, in seconds
          description: Free text that arrives within this pause gets one answer. 0
            turns it off.
        phone_number_id:
          type: string
          minLength: 1
          description: For Meta.
        access_token:
          type: string
          writeOnly: true
          minLength: 1
          description: For Meta.
        app_secret:
          type: string
          writeOnly: true
          minLength: 1
          description: For Meta.
        verify_token:
          type: string
          writeOnly: true
          minLength: 1
          description: For Meta.
        business_account_id:
          type: string
          description: For Meta.
        ticket_template:
          type: string
          description: For Meta.
        demo_template:
          type: string
          description: For Meta.
        reopen_template:
          type: string
          description: For Meta.
        booking_template:
          type: string
          description: For Meta.
        template_language:
          type: string
          minLength: 1
          description: For Meta.
        base_url:
          type: string
          minLength: 1
          description: For Evolution.
        instance:
          type: string
          minLength: 1
          description: For Evolution.
        api_key:
          type: string
          writeOnly: true
          minLength: 1
          description: For Evolution.
        webhook_secret:
          type: string
          writeOnly: true
          minLength: 1
          description: For Evolution.
        title:
          type: string
          description: For Web.
        greeting:
          type: string
          minLength: 1
          description: For Web.
        colour:
          type: string
          minLength: 1
          description: For Web.
        allowed_origins:
          type: string
          description: For Web.
        messages_per_minute:
          type: string
          minLength: 1
          description: For Web.
        visitors_per_minute:
          type: string
          minLength: 1
          description: For Web.
        uploads_per_minute:
          type: string
          minLength: 1
          description: For Web.
        max_file_mb:
          type: string
          minLength: 1
          description: For Web.
        upload_mb_per_day:
          type: string
          minLength: 1
          description: For Web.
      required:
      - kind
    CheckIn:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        at:
          type: string
          format: date-time
        topic:
          type: string
          maxLength: 200
        state:
          enum:
          - scheduled
          - done
          - cancelled
          type: string
          description: |-
            * `scheduled` - Scheduled
            * `done` - Done
            * `cancelled` - Cancelled
          x-spec-enum-id: 3fddf1174b8f1f71
          readOnly: true
        transitions:
          type: array
          items:
            type: string
          readOnly: true
          description: What this user may do now.
        session:
          type: string
          format: uuid
          readOnly: true
          title: Consulting session
      required:
      - at
      - id
      - session
      - state
      - transitions
    CheckInRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        at:
          type: string
          format: date-time
        topic:
          type: string
          maxLength: 200
      required:
      - at
    Comment:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        text:
          type: string
          maxLength: 16000
        public:
          type: boolean
          default: false
          description: Whether it is sent to the customer.
        user:
          type: string
          description: A username. A request may give the id.
          readOnly: true
          nullable: true
        from_customer:
          type: boolean
          readOnly: true
          title: From the customer
        message:
          type: integer
          readOnly: true
          nullable: true
        created_at:
          type: string
          format: date-time
          readOnly: true
          title: Created
      required:
      - created_at
      - from_customer
      - id
      - message
      - text
      - user
    CommentRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        text:
          type: string
          minLength: 1
          maxLength: 16000
        public:
          type: boolean
          default: false
          description: Whether it is sent to the customer.
      required:
      - text
    CompletedFlow:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        flow:
          type: string
          maxLength: 40
        title:
          type: string
          title: Flow
          maxLength: 100
        contact:
          type: string
          readOnly: true
          description: A phone number as people type it, or any other stable id.
          maxLength: 255
        conversation:
          type: string
          format: uuid
          nullable: true
        answers:
          type: object
          additionalProperties: {}
          readOnly: true
          description: By slot. A skipped one is null.
        files:
          type: object
          additionalProperties:
            type: array
            items:
              type: object
              additionalProperties:
                type: string
          readOnly: true
          description: By slot, for the `file` questions.
        results:
          type: object
          additionalProperties: {}
          readOnly: true
          description: Such as `ticket.protocol`.
        created_at:
          type: string
          format: date-time
          title: Ended
      required:
      - answers
      - contact
      - files
      - flow
      - id
      - results
    Connection:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
          maxLength: 60
        base_url:
          type: string
          title: Base address
          description: Such as https://erp.example.com/api. A step adds its path to
            it.
          maxLength: 500
        header_names:
          type: array
          items:
            type: string
          readOnly: true
        is_failing:
          type: boolean
          readOnly: true
          title: Failing
        last_error:
          type: string
          readOnly: true
        last_error_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
      required:
      - base_url
      - header_names
      - id
      - is_failing
      - last_error
      - last_error_at
      - name
    ConnectionRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 60
        base_url:
          type: string
          minLength: 1
          title: Base address
          description: Such as https://erp.example.com/api. A step adds its path to
            it.
          maxLength: 500
        headers:
          type: object
          additionalProperties:
            type: string
          writeOnly: true
          description: Replaces them all. Left out, they stay.
      required:
      - base_url
      - name
    ConsultorTurn:
      type: object
      description: Each assistant adds fields of its own.
      properties:
        id:
          type: string
          format: uuid
        status:
          enum:
          - pending
          - done
          - failed
          type: string
          description: |-
            * `pending` - pending
            * `done` - done
            * `failed` - failed
          x-spec-enum-id: 5a1057bc3e9c2981
        conversation:
          type: string
          format: uuid
        state:
          type: string
        engine:
          enum:
          - local
          - claude
          - null
          type: string
          description: |-
            * `local` - local
            * `claude` - claude
          x-spec-enum-id: 63d40ebeeef9922b
          nullable: true
        replies:
          type: array
          items:
            $ref: '#/components/schemas/Reply'
        session:
          type: string
          format: uuid
        context:
          type: object
          additionalProperties: {}
          description: What this turn learned.
        actions:
          type: array
          items:
            $ref: '#/components/schemas/ActionReport'
        answer:
          allOf:
          - $ref: '#/components/schemas/Answer'
          description: To the turn's last question on data.
        answers:
          type: array
          items:
            $ref: '#/components/schemas/Answer'
          description: To each, in order.
      required:
      - actions
      - context
      - conversation
      - engine
      - id
      - replies
      - session
      - state
      - status
    Contact:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        contact:
          type: string
          readOnly: true
          description: How other routes name this contact.
        addresses:
          type: array
          items:
            type: string
            title: Identifier
          readOnly: true
        name:
          type: string
          description: The bot uses this instead of asking.
          maxLength: 200
        email:
          title: E-mail
          oneOf:
          - type: string
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
        company:
          type: string
          maxLength: 200
        custom_fields:
          type: object
          additionalProperties:
            nullable: true
            oneOf:
            - type: string
            - type: number
            - type: boolean
          description: By key. A request changes only the keys that it gives, and
            null clears one.
        opted_out:
          type: boolean
          description: Of campaigns. Only the person can undo it.
        display_name:
          type: string
          readOnly: true
          title: Profile name
        created_at:
          type: string
          format: date-time
          readOnly: true
          title: Created
        labels:
          type: array
          items:
            type: string
            maxLength: 60
          description: Names. A request replaces the list, and a new name makes a
            label.
          maxItems: 50
      required:
      - addresses
      - contact
      - created_at
      - display_name
      - id
    ContactMessageRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        text:
          type: string
          description: Required without a file.
          maxLength: 16000
        id:
          type: string
          description: Makes a repeat harmless.
          maxLength: 255
        file:
          type: string
          format: binary
        contact:
          type: string
          minLength: 1
          description: A phone number as people type it, or any other stable id.
          maxLength: 255
        contact_type:
          enum:
          - phone
          - id
          - ''
          type: string
          x-spec-enum-id: f330158464ffaced
          writeOnly: true
          description: |-
            `id` keeps a numeric id from being read as a phone number.

            * `phone` - phone
            * `id` - id
        name:
          type: string
          description: For display only.
      required:
      - contact
    ContactRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        name:
          type: string
          description: The bot uses this instead of asking.
          maxLength: 200
        email:
          title: E-mail
          oneOf:
          - type: string
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
        company:
          type: string
          maxLength: 200
        custom_fields:
          type: object
          additionalProperties:
            nullable: true
            oneOf:
            - type: string
            - type: number
            - type: boolean
          description: By key. A request changes only the keys that it gives, and
            null clears one.
        opted_out:
          type: boolean
          description: Of campaigns. Only the person can undo it.
        labels:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 60
          description: Names. A request replaces the list, and a new name makes a
            label.
          maxItems: 50
    Conversation:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: string
          format: uuid
        contact:
          type: string
          readOnly: true
          description: A phone number as people type it, or any other stable id.
          maxLength: 255
        state:
          enum:
          - STATE_IDLE
          - STATE_MENU
          - STATE_AI_FREE
          - STATE_TICKET_FLOW_S1
          - STATE_TICKET_FLOW_S2
          - STATE_TICKET_FLOW_S3
          - STATE_TICKET_FLOW_S4
          - STATE_TICKET_FLOW_DONE
          - STATE_LEAD_FLOW_S1
          - STATE_LEAD_FLOW_S2
          - STATE_LEAD_FLOW_S3
          - STATE_LEAD_FLOW_S4
          - STATE_LEAD_FLOW_DONE
          - STATE_DEMO_FLOW_S1
          - STATE_DEMO_FLOW_S2
          - STATE_DEMO_FLOW_DONE
          - STATE_FLOW
          - STATE_HUMAN
          - STATE_CLOSED
          type: string
          description: |-
            * `STATE_IDLE` - Idle
            * `STATE_MENU` - Menu
            * `STATE_AI_FREE` - Free conversation
            * `STATE_TICKET_FLOW_S1` - Ticket: name
            * `STATE_TICKET_FLOW_S2` - Ticket: e-mail
            * `STATE_TICKET_FLOW_S3` - Ticket: description
            * `STATE_TICKET_FLOW_S4` - Ticket: priority
            * `STATE_TICKET_FLOW_DONE` - Ticket: opened
            * `STATE_LEAD_FLOW_S1` - Lead: name
            * `STATE_LEAD_FLOW_S2` - Lead: company
            * `STATE_LEAD_FLOW_S3` - Lead: interest
            * `STATE_LEAD_FLOW_S4` - Lead: e-mail
            * `STATE_LEAD_FLOW_DONE` - Lead: saved
            * `STATE_DEMO_FLOW_S1` - Demo: date and time
            * `STATE_DEMO_FLOW_S2` - Demo: confirmation
            * `STATE_DEMO_FLOW_DONE` - Demo: booked
            * `STATE_FLOW` - In a flow
            * `STATE_HUMAN` - With an agent
            * `STATE_CLOSED` - Closed
          x-spec-enum-id: a12b1e6c27adf8db
          readOnly: true
        transitions:
          type: array
          items:
            type: string
          readOnly: true
          description: What this user may do now.
        created_at:
          type: string
          format: date-time
          title: Started
        expires_at:
          type: string
          format: date-time
          title: Expires
        closed_at:
          type: string
          format: date-time
          nullable: true
          title: Closed
      required:
      - contact
      - expires_at
      - state
      - transitions
    Counts:
      type: object
      description: A message that was read also counts as delivered, and as sent.
      properties:
        total:
          type: integer
        waiting:
          type: integer
        sent:
          type: integer
        delivered:
          type: integer
        read:
          type: integer
        answered:
          type: integer
        opted_out:
          type: integer
        unconfirmed:
          type: integer
        failed:
          type: integer
        skipped:
          type: integer
        left_out:
          type: integer
      required:
      - answered
      - delivered
      - failed
      - left_out
      - opted_out
      - read
      - sent
      - skipped
      - total
      - unconfirmed
      - waiting
    Cue:
      type: object
      properties:
        state:
          enum:
          - exploration
          - clarification
          - convergence
          - veredict_check
          - paused
          type: string
          description: |-
            * `exploration` - exploration
            * `clarification` - clarification
            * `convergence` - convergence
            * `veredict_check` - veredict_check
            * `paused` - paused
          x-spec-enum-id: 7170ca3252cbcd5b
        phrase:
          type: string
        message:
          type: integer
          description: Its message's place in the history, from 0.
        start:
          type: integer
        end:
          type: integer
      required:
      - end
      - message
      - phrase
      - start
      - state
    CustomField:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        record:
          enum:
          - contact
          - ticket
          - lead
          type: string
          description: |-
            * `contact` - Contact
            * `ticket` - Ticket
            * `lead` - Lead
          x-spec-enum-id: 56f78cb4c652b4bc
          title: Belongs to
        name:
          type: string
          maxLength: 60
        key:
          type: string
          readOnly: true
          title: Name in the API
        kind:
          enum:
          - text
          - number
          - date
          - choice
          - boolean
          type: string
          description: |-
            * `text` - Text
            * `number` - Number
            * `date` - Date
            * `choice` - One of a list
            * `boolean` - Yes or no
          x-spec-enum-id: e1921bf5959eab91
        options:
          type: array
          items:
            type: string
            maxLength: 500
          description: For a `choice`.
          maxItems: 1000
      required:
      - id
      - key
      - name
      - record
    CustomFieldRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        record:
          enum:
          - contact
          - ticket
          - lead
          type: string
          description: |-
            * `contact` - Contact
            * `ticket` - Ticket
            * `lead` - Lead
          x-spec-enum-id: 56f78cb4c652b4bc
          title: Belongs to
        name:
          type: string
          minLength: 1
          maxLength: 60
        kind:
          enum:
          - text
          - number
          - date
          - choice
          - boolean
          type: string
          description: |-
            * `text` - Text
            * `number` - Number
            * `date` - Date
            * `choice` - One of a list
            * `boolean` - Yes or no
          x-spec-enum-id: e1921bf5959eab91
        options:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 500
          description: For a `choice`.
          maxItems: 1000
      required:
      - name
      - record
    Customer:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
          maxLength: 200
        document:
          type: string
          description: A CNPJ or CPF, however punctuated.
          maxLength: 30
        email:
          title: E-mail
          oneOf:
          - type: string
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
        services:
          type: array
          items:
            $ref: '#/components/schemas/Service'
        certificates:
          type: array
          items:
            $ref: '#/components/schemas/Certificate'
        contacts:
          type: array
          items:
            type: string
            description: A phone number as people type it, or any other stable id.
            maxLength: 255
          description: The bot tells these contacts the customer's services, certificates
            and tickets.
          maxItems: 500
        created_at:
          type: string
          format: date-time
          readOnly: true
          title: Created
      required:
      - created_at
      - document
      - id
      - name
    CustomerRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        document:
          type: string
          minLength: 1
          description: A CNPJ or CPF, however punctuated.
          maxLength: 30
        email:
          title: E-mail
          oneOf:
          - type: string
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
        services:
          type: array
          items:
            $ref: '#/components/schemas/ServiceRequest'
        certificates:
          type: array
          items:
            $ref: '#/components/schemas/CertificateRequest'
        contacts:
          type: array
          items:
            type: string
            minLength: 1
            description: A phone number as people type it, or any other stable id.
            maxLength: 255
          description: The bot tells these contacts the customer's services, certificates
            and tickets.
          maxItems: 500
        contact_type:
          enum:
          - phone
          - id
          - ''
          type: string
          x-spec-enum-id: f330158464ffaced
          writeOnly: true
          description: |-
            `id` keeps a numeric id from being read as a phone number.

            * `phone` - phone
            * `id` - id
      required:
      - document
      - name
    DataSubjectRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        contact:
          type: string
          minLength: 1
          description: A phone number as people type it, or any other stable id.
          maxLength: 255
        contact_type:
          enum:
          - phone
          - id
          - ''
          type: string
          x-spec-enum-id: f330158464ffaced
          writeOnly: true
          description: |-
            `id` keeps a numeric id from being read as a phone number.

            * `phone` - phone
            * `id` - id
      required:
      - contact
    Dataset:
      type: object
      description: |-
        Once read, it adds `row_count`, `columns`, `first_rows`, `rows_excluded`, `notes`, `sheets`,
        `sheet`, `written_headers`, `proposals` and `others`.
      properties:
        id:
          type: integer
          readOnly: true
        session:
          type: string
          format: uuid
          readOnly: true
          title: Consulting session
        state:
          enum:
          - pending
          - done
          - failed
          type: string
          description: |-
            * `pending` - In progress
            * `done` - Done
            * `failed` - Failed
          x-spec-enum-id: e18de859b9bca576
          readOnly: true
        progress:
          type: integer
          readOnly: true
        error:
          type: string
          readOnly: true
          title: Cause of the failure
        created_at:
          type: string
          format: date-time
          readOnly: true
          title: Created
        name:
          type: string
          readOnly: true
        size:
          type: integer
          readOnly: true
        conventions:
          readOnly: true
      required:
      - conventions
      - created_at
      - error
      - id
      - name
      - progress
      - session
      - size
      - state
    Definition:
      type: object
      properties:
        menu:
          type: array
          items:
            type: object
            additionalProperties: {}
          description: Each has a `label`, and one of `flow`, `article`, `team` and
            `action`.
        flows:
          type: object
          additionalProperties:
            type: object
            additionalProperties: {}
          description: By name, each with `description`, `examples` and `steps`. See
            docs/flows.md.
      required:
      - flows
      - menu
    DefinitionRequest:
      type: object
      properties:
        menu:
          type: array
          items:
            type: object
            additionalProperties: {}
          description: Each has a `label`, and one of `flow`, `article`, `team` and
            `action`.
        flows:
          type: object
          additionalProperties:
            type: object
            additionalProperties: {}
          description: By name, each with `description`, `examples` and `steps`. See
            docs/flows.md.
      required:
      - flows
      - menu
    Deliverable:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        type:
          enum:
          - diagnostico_exec
          - apresentacao
          - anamnese
          - 5w2h
          - okr
          - bsc
          - sipoc
          - ishikawa
          - gut
          - raci
          - swot
          - icp
          - mapa_processo
          - evidencia_memo
          - documento
          type: string
          description: |-
            * `diagnostico_exec` - Executive diagnosis
            * `apresentacao` - Deck
            * `anamnese` - Anamnesis
            * `5w2h` - 5W2H
            * `okr` - OKR
            * `bsc` - BSC
            * `sipoc` - SIPOC
            * `ishikawa` - Ishikawa
            * `gut` - GUT
            * `raci` - RACI
            * `swot` - SWOT
            * `icp` - ICP
            * `mapa_processo` - Process map
            * `evidencia_memo` - Evidence memo
            * `documento` - Document
          x-spec-enum-id: 25608a8145bb4015
          readOnly: true
        title:
          type: string
          readOnly: true
        session:
          type: string
          format: uuid
          readOnly: true
          title: Consulting session
        phase:
          enum:
          - anamnese
          - as_is
          - diagnostico
          - to_be
          - plano
          - concluido
          type: string
          description: |-
            * `anamnese` - Anamnesis
            * `as_is` - Current process
            * `diagnostico` - Diagnosis
            * `to_be` - Proposed process
            * `plano` - Plan
            * `concluido` - Concluded
          x-spec-enum-id: 6d1a2922010d1c3c
          readOnly: true
          title: Phase of origin
        is_stale:
          type: boolean
          readOnly: true
          title: Stale
        evidence:
          type: array
          items:
            type: integer
            title: Cites
          readOnly: true
          title: Cites
        created_at:
          type: string
          format: date-time
          readOnly: true
          title: Created
        version:
          type: integer
          readOnly: true
          nullable: true
        markdown:
          type: string
          maxLength: 200000
        html:
          type: string
          readOnly: true
        xml:
          type: string
          readOnly: true
          description: BPMN 2.0, for a process map drawn as a diagram.
        proposed_version:
          type: integer
          nullable: true
          readOnly: true
          description: A newer version, held back to keep an edit or an approval.
            Restore it to use it.
        formats:
          type: array
          items:
            type: string
          readOnly: true
          description: Its exports, the preferred one first.
        is_being_written:
          type: boolean
          readOnly: true
        state:
          enum:
          - generating
          - draft
          - approved
          - failed
          type: string
          description: |-
            * `generating` - Being written
            * `draft` - Draft
            * `approved` - Approved
            * `failed` - Failed
          x-spec-enum-id: 19c67968dac50928
          readOnly: true
        transitions:
          type: array
          items:
            type: string
          readOnly: true
          description: What this user may do now.
      required:
      - created_at
      - evidence
      - formats
      - html
      - id
      - is_being_written
      - is_stale
      - markdown
      - phase
      - proposed_version
      - session
      - state
      - title
      - transitions
      - type
      - version
      - xml
    DeliverableRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        markdown:
          type: string
          minLength: 1
          maxLength: 200000
        base:
          type: integer
          writeOnly: true
          description: The version that you edited. If another was saved since, the
            answer is 409.
      required:
      - markdown
    Delivery:
      type: object
      properties:
        state:
          type: string
          description: pending, sent, delivered, read, failed, cancelled, unconfirmed
        cause:
          type: string
          description: Why it failed, or why it is still pending.
      required:
      - cause
      - state
    Demo:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        contact:
          type: string
          nullable: true
          description: A phone number as people type it, or any other stable id.
          maxLength: 255
        lead:
          type: integer
          nullable: true
        host:
          type: string
          description: A username. A request may give the id.
          nullable: true
        calendar:
          type: string
          description: A calendar's name, or its id. Null is a demonstration.
          nullable: true
        starts_at:
          type: string
          format: date-time
        state:
          enum:
          - scheduled
          - done
          - no_show
          - cancelled
          type: string
          description: |-
            * `scheduled` - Scheduled
            * `done` - Done
            * `no_show` - No-show
            * `cancelled` - Cancelled
          x-spec-enum-id: 28f5db8989df3b16
          readOnly: true
        transitions:
          type: array
          items:
            type: string
          readOnly: true
          description: What this user may do now.
        ends_at:
          type: string
          format: date-time
          readOnly: true
          title: Ends
        created_at:
          type: string
          format: date-time
          readOnly: true
          title: Created
      required:
      - created_at
      - ends_at
      - id
      - starts_at
      - state
      - transitions
    DemoRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        contact:
          type: string
          nullable: true
          description: A phone number as people type it, or any other stable id.
          maxLength: 255
        contact_type:
          enum:
          - phone
          - id
          - ''
          type: string
          x-spec-enum-id: f330158464ffaced
          writeOnly: true
          description: |-
            `id` keeps a numeric id from being read as a phone number.

            * `phone` - phone
            * `id` - id
        lead:
          type: integer
          nullable: true
        host:
          type: string
          description: A username. A request may give the id.
          nullable: true
        calendar:
          type: string
          description: A calendar's name, or its id. Null is a demonstration.
          nullable: true
        starts_at:
          type: string
          format: date-time
      required:
      - starts_at
    ErasureRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        contact:
          type: string
          minLength: 1
          description: A phone number as people type it, or any other stable id.
          maxLength: 255
        contact_type:
          enum:
          - phone
          - id
          - ''
          type: string
          x-spec-enum-id: f330158464ffaced
          writeOnly: true
          description: |-
            `id` keeps a numeric id from being read as a phone number.

            * `phone` - phone
            * `id` - id
        customers:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 18
          description: The CPFs of customers who are this same person, to erase too.
          maxItems: 20
      required:
      - contact
    Escalation:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        contact:
          type: string
          readOnly: true
          description: A phone number as people type it, or any other stable id.
          maxLength: 255
        agent:
          type: string
          description: A username. A request may give the id.
          readOnly: true
          nullable: true
        reason:
          type: string
          title: What the customer said
        rating:
          type: integer
          maximum: 5
          minimum: 1
          nullable: true
        rating_comment:
          type: string
          title: Comment on the rating
        state:
          enum:
          - waiting
          - claimed
          - handed_back
          - closed
          type: string
          description: |-
            * `waiting` - Waiting
            * `claimed` - Claimed
            * `handed_back` - Handed back
            * `closed` - Closed
          x-spec-enum-id: 03617027c5b4dad3
          readOnly: true
        transitions:
          type: array
          items:
            type: string
          readOnly: true
          description: What this user may do now.
        conversation:
          type: string
          format: uuid
          readOnly: true
        collected:
          readOnly: true
          title: What the bot collected
        complaint:
          type: integer
          readOnly: true
          nullable: true
          title: Formal complaint
        created_at:
          type: string
          format: date-time
          readOnly: true
          title: Asked
        claimed_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          title: Claimed
        ended_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          title: Ended
        first_response_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          title: First response
        sla_due_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          title: SLA deadline
        sla_breached_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          title: SLA breached
        team:
          type: string
          description: A team's name. A request may give the id.
          nullable: true
        labels:
          type: array
          items:
            type: string
            maxLength: 60
          description: Names. A request replaces the list, and a new name makes a
            label.
          maxItems: 50
        snoozed_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
        snoozed_until:
          type: string
          format: date-time
          readOnly: true
          nullable: true
      required:
      - agent
      - claimed_at
      - collected
      - complaint
      - contact
      - conversation
      - created_at
      - ended_at
      - first_response_at
      - id
      - sla_breached_at
      - sla_due_at
      - snoozed_at
      - snoozed_until
      - state
      - transitions
    EscalationRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        reason:
          type: string
          title: What the customer said
        rating:
          type: integer
          maximum: 5
          minimum: 1
          nullable: true
        rating_comment:
          type: string
          title: Comment on the rating
        team:
          type: string
          description: A team's name. A request may give the id.
          nullable: true
        labels:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 60
          description: Names. A request replaces the list, and a new name makes a
            label.
          maxItems: 50
    Evidence:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        text:
          type: string
          description: Only a fact's or a statement's can be corrected.
          maxLength: 16000
        kind:
          enum:
          - fact
          - problem
          - cause
          - denial
          - decision
          - goal
          - step
          - doubt
          - ''
          type: string
          description: |-
            * `fact` - Fact
            * `problem` - Problem
            * `cause` - Cause
            * `denial` - Denial
            * `decision` - Decision
            * `goal` - Goal
            * `step` - Process step
            * `doubt` - To confirm
          x-spec-enum-id: 76a2f970396065b7
        quote:
          type: string
          description: As it stands in the message or the file.
          maxLength: 16000
        subject:
          type: string
          maxLength: 120
        quantity:
          allOf:
          - $ref: '#/components/schemas/Quantity'
          nullable: true
        owner:
          type: string
          maxLength: 120
        due:
          type: string
          format: date
          nullable: true
        position:
          type: integer
          maximum: 1000000
          minimum: 0
          description: A process step's, from 1.
        about:
          type: integer
          maximum: 2147483647
          minimum: 1
          nullable: true
          description: The id of the problem that a cause, a decision or a goal is
            about.
        file:
          type: string
          readOnly: true
          nullable: true
          description: The minutes quoted.
        conflict:
          type: array
          items:
            type: integer
          readOnly: true
          description: The ids of the other values of this fact, until one is settled
            on.
        state:
          enum:
          - recorded
          - needs_validation
          - confirmed
          - rejected
          type: string
          description: |-
            * `recorded` - Recorded
            * `needs_validation` - Needs validation
            * `confirmed` - Confirmed
            * `rejected` - Rejected
          x-spec-enum-id: b8c70449a66f9655
          readOnly: true
          title: Status
        transitions:
          type: array
          items:
            type: string
          readOnly: true
          description: What this user may do now.
        session:
          type: string
          format: uuid
          readOnly: true
          title: Consulting session
        source:
          enum:
          - fact
          - statement
          - hypothesis
          - goal
          - request
          - computed
          type: string
          description: |-
            * `fact` - Fact from the client
            * `statement` - Client's words
            * `hypothesis` - Hypothesis
            * `goal` - Goal
            * `request` - Data needed
            * `computed` - Computed
          x-spec-enum-id: f602f61391338aba
          readOnly: true
        domain:
          enum:
          - revenue
          - operations
          - finance
          - people
          type: string
          description: |-
            * `revenue` - Revenue
            * `operations` - Operations
            * `finance` - Finance
            * `people` - People
          x-spec-enum-id: 64e6f7d1bc2aff49
          readOnly: true
        formula:
          type: string
          readOnly: true
        columns:
          readOnly: true
          title: Columns to send
        based_on:
          type: array
          items:
            type: integer
          readOnly: true
        is_corrected:
          type: boolean
          readOnly: true
        deliverables:
          type: array
          items:
            type: integer
          readOnly: true
        cards:
          type: array
          items:
            type: integer
          readOnly: true
        created_at:
          type: string
          format: date-time
          readOnly: true
          title: Created
        method:
          type: string
          readOnly: true
        origin:
          type: string
          readOnly: true
        analyses:
          type: array
          items:
            type: integer
          readOnly: true
        message:
          type: integer
          readOnly: true
          nullable: true
        label:
          type: string
          readOnly: true
      required:
      - analyses
      - based_on
      - cards
      - columns
      - conflict
      - created_at
      - deliverables
      - domain
      - file
      - formula
      - id
      - is_corrected
      - label
      - message
      - method
      - origin
      - session
      - source
      - state
      - text
      - transitions
    EvidenceRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        text:
          type: string
          minLength: 1
          description: Only a fact's or a statement's can be corrected.
          maxLength: 16000
        kind:
          enum:
          - fact
          - problem
          - cause
          - denial
          - decision
          - goal
          - step
          - doubt
          - ''
          type: string
          description: |-
            * `fact` - Fact
            * `problem` - Problem
            * `cause` - Cause
            * `denial` - Denial
            * `decision` - Decision
            * `goal` - Goal
            * `step` - Process step
            * `doubt` - To confirm
          x-spec-enum-id: 76a2f970396065b7
        quote:
          type: string
          description: As it stands in the message or the file.
          maxLength: 16000
        subject:
          type: string
          maxLength: 120
        task:
          type: string
          writeOnly: true
          description: Sets the `label` of a decision or a step.
          maxLength: 200
        quantity:
          allOf:
          - $ref: '#/components/schemas/QuantityRequest'
          nullable: true
        owner:
          type: string
          maxLength: 120
        due:
          type: string
          format: date
          nullable: true
        position:
          type: integer
          maximum: 1000000
          minimum: 0
          description: A process step's, from 1.
        about:
          type: integer
          maximum: 2147483647
          minimum: 1
          nullable: true
          description: The id of the problem that a cause, a decision or a goal is
            about.
      required:
      - text
    Fault:
      type: object
      properties:
        field:
          type: string
          nullable: true
        code:
          type: string
        detail:
          type: string
      required:
      - code
      - detail
      - field
    FirstMessageRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        text:
          type: string
          description: Required without a file or a template.
          maxLength: 16000
        id:
          type: string
          description: Makes a repeat harmless.
          maxLength: 255
        file:
          type: string
          format: binary
        private:
          type: boolean
          default: false
          description: A note, which only staff read.
        quoted:
          type: integer
          maximum: 1000000000000000000
          minimum: 1
          format: int64
          description: The message that it answers.
        channel:
          type: integer
          description: Write by it from now on.
        template:
          allOf:
          - $ref: '#/components/schemas/TemplateChoiceRequest'
          description: In place of the text.
        contact:
          type: string
          minLength: 1
          description: A phone number as people type it, or any other stable id.
          maxLength: 255
        contact_type:
          enum:
          - phone
          - id
          - ''
          type: string
          x-spec-enum-id: f330158464ffaced
          writeOnly: true
          description: |-
            `id` keeps a numeric id from being read as a phone number.

            * `phone` - phone
            * `id` - id
        name:
          type: string
          description: For a new contact.
      required:
      - contact
    GatteTurn:
      type: object
      description: Each assistant adds fields of its own.
      properties:
        id:
          type: string
          format: uuid
        status:
          enum:
          - pending
          - done
          - failed
          type: string
          description: |-
            * `pending` - pending
            * `done` - done
            * `failed` - failed
          x-spec-enum-id: 5a1057bc3e9c2981
        conversation:
          type: string
          format: uuid
        state:
          type: string
        engine:
          enum:
          - local
          - claude
          - null
          type: string
          description: |-
            * `local` - local
            * `claude` - claude
          x-spec-enum-id: 63d40ebeeef9922b
          nullable: true
        replies:
          type: array
          items:
            $ref: '#/components/schemas/Reply'
        intent:
          enum:
          - INTENT_INFO_COMPANY
          - INTENT_INFO_PRODUCT
          - INTENT_INFO_PLAN
          - INTENT_INFO_CERTIFICATE
          - INTENT_INFO_INTEGRATION
          - INTENT_OPEN_TICKET
          - INTENT_CHECK_TICKET
          - INTENT_CAPTURE_LEAD
          - INTENT_SCHEDULE_DEMO
          - INTENT_QUERY_SERVICES
          - INTENT_QUERY_CERTIFICATE
          - INTENT_QUERY_TICKET_LIST
          - INTENT_MENU_OPEN
          - INTENT_MENU_OPTION
          - INTENT_HUMAN_REQUEST
          - INTENT_COMPLAINT_FORMAL
          - INTENT_SMALLTALK
          - INTENT_FAQ
          - INTENT_OUT_OF_SCOPE
          - INTENT_UNKNOWN
          - null
          type: string
          description: |-
            * `INTENT_INFO_COMPANY` - INTENT_INFO_COMPANY
            * `INTENT_INFO_PRODUCT` - INTENT_INFO_PRODUCT
            * `INTENT_INFO_PLAN` - INTENT_INFO_PLAN
            * `INTENT_INFO_CERTIFICATE` - INTENT_INFO_CERTIFICATE
            * `INTENT_INFO_INTEGRATION` - INTENT_INFO_INTEGRATION
            * `INTENT_OPEN_TICKET` - INTENT_OPEN_TICKET
            * `INTENT_CHECK_TICKET` - INTENT_CHECK_TICKET
            * `INTENT_CAPTURE_LEAD` - INTENT_CAPTURE_LEAD
            * `INTENT_SCHEDULE_DEMO` - INTENT_SCHEDULE_DEMO
            * `INTENT_QUERY_SERVICES` - INTENT_QUERY_SERVICES
            * `INTENT_QUERY_CERTIFICATE` - INTENT_QUERY_CERTIFICATE
            * `INTENT_QUERY_TICKET_LIST` - INTENT_QUERY_TICKET_LIST
            * `INTENT_MENU_OPEN` - INTENT_MENU_OPEN
            * `INTENT_MENU_OPTION` - INTENT_MENU_OPTION
            * `INTENT_HUMAN_REQUEST` - INTENT_HUMAN_REQUEST
            * `INTENT_COMPLAINT_FORMAL` - INTENT_COMPLAINT_FORMAL
            * `INTENT_SMALLTALK` - INTENT_SMALLTALK
            * `INTENT_FAQ` - INTENT_FAQ
            * `INTENT_OUT_OF_SCOPE` - INTENT_OUT_OF_SCOPE
            * `INTENT_UNKNOWN` - INTENT_UNKNOWN
          x-spec-enum-id: dc217c94158fbbd0
          nullable: true
        articles:
          type: array
          items:
            $ref: '#/components/schemas/ArticleTitle'
          description: What the answer came from.
        suggestions:
          type: array
          items:
            $ref: '#/components/schemas/ArticleTitle'
          description: The titles on offer, in the order of their numbers.
        flow:
          type: string
          nullable: true
          description: The form under way.
        step:
          type: string
          nullable: true
          description: What that form asks for now.
        ticket:
          type: object
          additionalProperties: {}
          description: '`id` and `protocol`, if it made one.'
        lead:
          type: object
          additionalProperties: {}
        demo:
          type: object
          additionalProperties: {}
      required:
      - articles
      - conversation
      - engine
      - flow
      - id
      - intent
      - replies
      - state
      - status
      - step
      - suggestions
    HistoryRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        messages:
          type: array
          items:
            $ref: '#/components/schemas/SaidRequest'
          maxItems: 10000
        history:
          type: string
          nullable: true
          description: Lines that start with `user:` or `assistant:`.
          maxLength: 1000000
    Hit:
      type: object
      properties:
        kind:
          enum:
          - message
          - comment
          - ticket
          - contact
          - customer
          - lead
          type: string
          description: |-
            * `message` - message
            * `comment` - comment
            * `ticket` - ticket
            * `contact` - contact
            * `customer` - customer
            * `lead` - lead
          x-spec-enum-id: 2f8ccb003b5a7e70
        id:
          type: integer
        contact:
          type: string
          nullable: true
          description: The contact's address.
          maxLength: 255
        snippet:
          type: string
          readOnly: true
          description: Plain text, around the first match.
        ticket:
          type: integer
          nullable: true
          description: For a ticket or its comment.
        created_at:
          type: string
          format: date-time
      required:
      - contact
      - created_at
      - id
      - kind
      - snippet
      - ticket
    Hits:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Hit'
        next:
          type: string
          format: uri
          nullable: true
      required:
      - next
      - results
    Hours:
      type: object
      description: A shift of a team or of a calendar.
      properties:
        weekday:
          enum:
          - 0
          - 1
          - 2
          - 3
          - 4
          - 5
          - 6
          type: integer
          x-spec-enum-id: 5ab681421f8d7f63
          description: |-
            Monday is 0.

            * `0` - Monday
            * `1` - Tuesday
            * `2` - Wednesday
            * `3` - Thursday
            * `4` - Friday
            * `5` - Saturday
            * `6` - Sunday
          minimum: 0
          maximum: 9223372036854775807
        opens:
          type: string
          format: time
        closes:
          type: string
          format: time
      required:
      - closes
      - opens
      - weekday
    HoursRequest:
      type: object
      description: A shift of a team or of a calendar.
      properties:
        weekday:
          enum:
          - 0
          - 1
          - 2
          - 3
          - 4
          - 5
          - 6
          type: integer
          x-spec-enum-id: 5ab681421f8d7f63
          description: |-
            Monday is 0.

            * `0` - Monday
            * `1` - Tuesday
            * `2` - Wednesday
            * `3` - Thursday
            * `4` - Friday
            * `5` - Saturday
            * `6` - Sunday
          minimum: 0
          maximum: 9223372036854775807
        opens:
          type: string
          format: time
        closes:
          type: string
          format: time
      required:
      - closes
      - opens
      - weekday
    Inference:
      type: object
      properties:
        state:
          enum:
          - exploration
          - clarification
          - convergence
          - veredict_check
          - paused
          type: string
          description: |-
            * `exploration` - exploration
            * `clarification` - clarification
            * `convergence` - convergence
            * `veredict_check` - veredict_check
            * `paused` - paused
          x-spec-enum-id: 7170ca3252cbcd5b
        scores:
          type: object
          additionalProperties:
            type: number
            format: double
        evidence:
          type: array
          items:
            $ref: '#/components/schemas/Cue'
        previous:
          enum:
          - exploration
          - clarification
          - convergence
          - veredict_check
          - paused
          type: string
          description: |-
            * `exploration` - exploration
            * `clarification` - clarification
            * `convergence` - convergence
            * `veredict_check` - veredict_check
            * `paused` - paused
          x-spec-enum-id: 7170ca3252cbcd5b
        reason:
          enum:
          - too_early
          - no_cue
          - highest_score
          - needs_two_sentences
          - closing_signal
          - closing_too_early
          - check_confirmed
          - check_declined
          - pause_asked
          type: string
          description: |-
            * `too_early` - too_early
            * `no_cue` - no_cue
            * `highest_score` - highest_score
            * `needs_two_sentences` - needs_two_sentences
            * `closing_signal` - closing_signal
            * `closing_too_early` - closing_too_early
            * `check_confirmed` - check_confirmed
            * `check_declined` - check_declined
            * `pause_asked` - pause_asked
          x-spec-enum-id: 4de881b9bcc8f590
      required:
      - evidence
      - previous
      - reason
      - scores
      - state
    Lead:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        contact:
          type: string
          nullable: true
          description: A phone number as people type it, or any other stable id.
          maxLength: 255
        name:
          type: string
          maxLength: 200
        company:
          type: string
          maxLength: 200
        interest:
          type: string
          maxLength: 16000
        email:
          title: E-mail
          oneOf:
          - type: string
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
        owner:
          type: string
          description: A username. A request may give the id.
          nullable: true
        custom_fields:
          type: object
          additionalProperties:
            nullable: true
            oneOf:
            - type: string
            - type: number
            - type: boolean
          description: By key. A request changes only the keys that it gives, and
            null clears one.
        state:
          enum:
          - new
          - contacted
          - qualified
          - won
          - lost
          type: string
          description: |-
            * `new` - New
            * `contacted` - Contacted
            * `qualified` - Qualified
            * `won` - Won
            * `lost` - Lost
          x-spec-enum-id: 2c3cee8afb90e15a
          readOnly: true
        transitions:
          type: array
          items:
            type: string
          readOnly: true
          description: What this user may do now.
        conversation:
          type: string
          format: uuid
          readOnly: true
          nullable: true
        outcome_reason:
          type: string
          readOnly: true
          title: Why it was won or lost
        ad:
          readOnly: true
          nullable: true
        created_at:
          type: string
          format: date-time
          readOnly: true
          title: Created
      required:
      - ad
      - conversation
      - created_at
      - id
      - name
      - outcome_reason
      - state
      - transitions
    LeadRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        contact:
          type: string
          nullable: true
          description: A phone number as people type it, or any other stable id.
          maxLength: 255
        contact_type:
          enum:
          - phone
          - id
          - ''
          type: string
          x-spec-enum-id: f330158464ffaced
          writeOnly: true
          description: |-
            `id` keeps a numeric id from being read as a phone number.

            * `phone` - phone
            * `id` - id
        name:
          type: string
          minLength: 1
          maxLength: 200
        company:
          type: string
          maxLength: 200
        interest:
          type: string
          maxLength: 16000
        email:
          title: E-mail
          oneOf:
          - type: string
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
        owner:
          type: string
          description: A username. A request may give the id.
          nullable: true
        custom_fields:
          type: object
          additionalProperties:
            nullable: true
            oneOf:
            - type: string
            - type: number
            - type: boolean
          description: By key. A request changes only the keys that it gives, and
            null clears one.
      required:
      - name
    LeftOut:
      type: object
      properties:
        row:
          type: integer
        cause:
          type: string
      required:
      - cause
      - row
    Measure:
      type: object
      properties:
        figure:
          type: string
          description: A figure's name or, with `line`, a column's. The first by default.
        line:
          type: array
          items:
            type: string
          description: The names that open one line of the answer. With none, the
            overall figure.
        target:
          type: string
          description: 'As typed in Brazil: R$ 50 mil, 12%, 1.200,50, or +10% over
            the baseline.'
          maxLength: 60
        target_value:
          type: string
          readOnly: true
        label:
          type: string
          readOnly: true
        formula:
          type: string
          readOnly: true
        unit:
          enum:
          - money
          - rate
          - count
          - number
          - days
          - hours
          - text
          type: string
          description: |-
            * `money` - money
            * `rate` - rate
            * `count` - count
            * `number` - number
            * `days` - days
            * `hours` - hours
            * `text` - text
          x-spec-enum-id: 61281693b6ea4e71
          readOnly: true
        baseline:
          allOf:
          - $ref: '#/components/schemas/Measured'
          readOnly: true
          nullable: true
        current:
          allOf:
          - $ref: '#/components/schemas/Measured'
          readOnly: true
          nullable: true
        direction:
          enum:
          - up
          - down
          - null
          type: string
          description: |-
            * `up` - up
            * `down` - down
          x-spec-enum-id: 22463d611c72f2cb
          readOnly: true
          nullable: true
        is_uneven:
          type: boolean
          readOnly: true
          description: Not all the files cover the same number of months.
        verdict:
          enum:
          - reached
          - right_way
          - wrong_way
          - unchanged
          - waiting
          - missing
          - no_baseline
          type: string
          description: |-
            * `reached` - reached
            * `right_way` - right_way
            * `wrong_way` - wrong_way
            * `unchanged` - unchanged
            * `waiting` - waiting
            * `missing` - missing
            * `no_baseline` - no_baseline
          x-spec-enum-id: 81a338dd53ace6ed
          readOnly: true
      required:
      - baseline
      - current
      - direction
      - formula
      - is_uneven
      - label
      - target
      - target_value
      - unit
      - verdict
    MeasureRequest:
      type: object
      properties:
        analysis:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          writeOnly: true
          description: The pinned answer that is the baseline.
        figure:
          type: string
          minLength: 1
          description: A figure's name or, with `line`, a column's. The first by default.
        line:
          type: array
          items:
            type: string
          description: The names that open one line of the answer. With none, the
            overall figure.
        target:
          type: string
          minLength: 1
          description: 'As typed in Brazil: R$ 50 mil, 12%, 1.200,50, or +10% over
            the baseline.'
          maxLength: 60
      required:
      - analysis
      - target
    Measured:
      type: object
      properties:
        analysis:
          type: integer
        file:
          type: string
        value:
          type: string
          nullable: true
        period:
          type: string
          nullable: true
        is_incomplete:
          type: boolean
          description: The file has only part of the period.
        key:
          type: string
          nullable: true
          description: Opens its rows, in that analysis.
      required:
      - analysis
      - file
      - is_incomplete
      - key
      - period
      - value
    MeasuredRequest:
      type: object
      properties:
        analysis:
          type: integer
        file:
          type: string
          minLength: 1
        value:
          type: string
          nullable: true
          minLength: 1
        period:
          type: string
          nullable: true
          minLength: 1
        is_incomplete:
          type: boolean
          description: The file has only part of the period.
        key:
          type: string
          nullable: true
          minLength: 1
          description: Opens its rows, in that analysis.
      required:
      - analysis
      - file
      - is_incomplete
      - key
      - period
      - value
    MergeRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        contact:
          type: string
          minLength: 1
          description: The contact that goes.
          maxLength: 255
        contact_type:
          enum:
          - phone
          - id
          - ''
          type: string
          x-spec-enum-id: f330158464ffaced
          writeOnly: true
          description: |-
            `id` keeps a numeric id from being read as a phone number.

            * `phone` - phone
            * `id` - id
        into:
          type: string
          minLength: 1
          description: The contact that stays, and whose address names both.
          maxLength: 255
        into_type:
          enum:
          - phone
          - id
          - ''
          type: string
          x-spec-enum-id: f330158464ffaced
          writeOnly: true
          description: |-
            `id` keeps a numeric id from being read as a phone number.

            * `phone` - phone
            * `id` - id
      required:
      - contact
      - into
    Message:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        conversation:
          type: string
          format: uuid
        contact:
          type: string
          description: A phone number as people type it, or any other stable id.
          maxLength: 255
        author:
          enum:
          - contact
          - bot
          - agent
          - note
          type: string
          description: |-
            * `contact` - Contact
            * `bot` - Bot
            * `agent` - Agent
            * `note` - Private note
          x-spec-enum-id: 2732a39b8fd1c7d5
        text:
          type: string
        transcript:
          type: string
          nullable: true
          description: What a voice note says, once it is heard.
        attachments:
          type: array
          items:
            $ref: '#/components/schemas/Attachment'
        delivery:
          allOf:
          - $ref: '#/components/schemas/Delivery'
          nullable: true
          readOnly: true
          description: Null unless it went by a channel.
        quoted:
          type: integer
          nullable: true
          description: The message that it answers.
        signature:
          type: string
          nullable: true
          readOnly: true
          description: The agent's name, if the company shows it on replies.
        template:
          type: string
          nullable: true
          readOnly: true
          description: The template that its text was made from.
        ad:
          type: object
          additionalProperties:
            type: string
          nullable: true
          readOnly: true
          description: The ad that the contact came from.
        created_at:
          type: string
          format: date-time
          title: Created
      required:
      - ad
      - attachments
      - author
      - contact
      - conversation
      - delivery
      - id
      - quoted
      - signature
      - template
    MoveRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 40
        reason:
          type: string
          maxLength: 16000
        agent:
          type: string
          description: A username. A request may give the id.
          nullable: true
        starts_at:
          type: string
          format: date-time
      required:
      - name
    NewSourceRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        file:
          type: string
          format: binary
          description: PDF, DOCX, Markdown, HTML, text, or a sheet of questions and
            answers.
        url:
          type: string
          minLength: 1
          description: A page, a file or a sitemap.
    PachaiMessageRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        text:
          type: string
          minLength: 1
          maxLength: 16000
        id:
          type: string
          description: Makes a repeat harmless.
          maxLength: 255
        conversation:
          type: string
          format: uuid
      required:
      - conversation
      - text
    PaginatedAgentList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Agent'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedAnalysisList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Analysis'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedArticleList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Article'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedCalendarList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Calendar'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedCampaignList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Campaign'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedCardList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Card'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedChannelList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Channel'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedCheckInList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/CheckIn'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedCommentList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Comment'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedCompletedFlowList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/CompletedFlow'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedConnectionList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Connection'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedContactList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Contact'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedConversationList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Conversation'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedCustomFieldList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/CustomField'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedCustomerList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Customer'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedDatasetList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Dataset'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedDeliverableList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Deliverable'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedDemoList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Demo'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedEscalationList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Escalation'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedEvidenceList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Evidence'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedLeadList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Lead'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedMessageList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Message'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedProductConversationList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ProductConversation'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedProductList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Product'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedProductMessageList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ProductMessage'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedQueryList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Query'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedRecipientList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Recipient'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedSessionList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Session'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedSourceList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Source'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedTeamList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Team'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedTicketList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Ticket'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedVerdictList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Verdict'
        next:
          type: string
          format: uri
          nullable: true
    PaginatedVersionList:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Version'
        next:
          type: string
          format: uri
          nullable: true
    ParseRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        text:
          type: string
          minLength: 1
          maxLength: 16000
        now:
          type: string
          format: date-time
      required:
      - text
    PatchedAgentRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        available:
          type: boolean
        chat_limit:
          type: integer
          maximum: 1000
          minimum: 0
          nullable: true
          title: Most chats at once
        ticket_limit:
          type: integer
          maximum: 1000
          minimum: 0
          nullable: true
          title: Most tickets at once
    PatchedArticleRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        title:
          type: string
          minLength: 1
          maxLength: 1000
        body:
          type: string
          minLength: 1
          maxLength: 200000
        questions:
          type: array
          items:
            type: string
          nullable: true
          maxItems: 500
        is_published:
          type: boolean
          title: Published
        topic:
          enum:
          - INTENT_INFO_COMPANY
          - INTENT_INFO_PRODUCT
          - INTENT_INFO_PLAN
          - INTENT_INFO_CERTIFICATE
          - INTENT_INFO_INTEGRATION
          - INTENT_FAQ
          type: string
          description: |-
            * `INTENT_INFO_COMPANY` - The company
            * `INTENT_INFO_PRODUCT` - Products
            * `INTENT_INFO_PLAN` - Plans
            * `INTENT_INFO_CERTIFICATE` - Digital certificates
            * `INTENT_INFO_INTEGRATION` - Integrations
            * `INTENT_FAQ` - Frequent questions
          x-spec-enum-id: b9a546304fd59d51
        menu_option:
          enum:
          - 1
          - 2
          - 3
          - null
          type: integer
          x-spec-enum-id: ef460e69660c9bfc
          nullable: true
          description: |-
            This option of the menu sends this article, in place of the one it sent.

            * `1` - 1 – The company
            * `2` - 2 – Products
            * `3` - 3 – Plans
        position:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The order of the list of frequent questions.
    PatchedCalendarRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 60
        minutes:
          type: integer
          maximum: 720
          minimum: 5
          title: Length of a booking, in minutes
        hours:
          type: array
          items:
            $ref: '#/components/schemas/HoursRequest'
          description: With none, the company's.
    PatchedCampaignRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        channel:
          type: integer
          description: A WhatsApp channel's id.
        audience:
          description: 'One of {"label": "vip"}, {"contacts": ["+5541987991234"]},
            {"rule": "certificate_expires", "days": 30}. For a sheet, upload `file`
            instead.'
          example:
            label: vip
          oneOf:
          - type: object
            title: By label
            required:
            - label
            properties:
              label:
                type: string
          - type: object
            title: By phone or id
            required:
            - contacts
            properties:
              contacts:
                type: array
                items:
                  type: string
          - type: object
            title: By a daily rule
            required:
            - rule
            properties:
              rule:
                type: string
                enum:
                - certificate_expires
              days:
                type: integer
                minimum: 0
                maximum: 365
                default: 30
          - type: object
            title: By the sheet in `file`
            required:
            - sheet
            properties:
              sheet:
                type: string
              tab:
                type: string
              phone_column:
                type: string
        file:
          type: string
          format: binary
          writeOnly: true
          description: The audience, as a CSV or a workbook.
        text:
          type: string
          description: With placeholders, such as {name} or a sheet's {column}. On
            Meta it reaches only those who wrote in the last 24 hours.
          maxLength: 16000
        template:
          allOf:
          - $ref: '#/components/schemas/CampaignTemplateRequest'
          nullable: true
          description: In place of the text. Values take placeholders.
        attachment:
          type: string
          format: binary
          writeOnly: true
          description: Sent with the text, or as a template's header.
        flow:
          type: string
          description: The flow that an interested answer starts.
          maxLength: 100
        pace:
          type: integer
          maximum: 6000
          minimum: 1
          default: 60
          description: Messages a minute.
        starts_at:
          type: string
          format: date-time
          nullable: true
          description: Nothing is sent before this.
        opening_hours_only:
          type: boolean
          default: true
          description: False sends at any hour.
    PatchedCardRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        title:
          type: string
          minLength: 1
          maxLength: 200
        description:
          type: string
          maxLength: 16000
        owner:
          type: string
          maxLength: 120
        due:
          type: string
          format: date
          nullable: true
        measure:
          allOf:
          - $ref: '#/components/schemas/MeasureRequest'
          nullable: true
    PatchedChannelRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        kind:
          enum:
          - meta
          - evolution
          - web
          type: string
          description: |-
            * `meta` - WhatsApp Cloud API (Meta)
            * `evolution` - Evolution API
            * `web` - Web chat
          x-spec-enum-id: 0a80050c82543698
          title: Provider
        name:
          type: string
          maxLength: 100
        is_active:
          type: boolean
          title: Active
        pause_seconds:
          type: number
          format: double
          maximum: 30
          minimum: 0
          title: Pause, in seconds
          description: Free text that arrives within this pause gets one answer. 0
            turns it off.
        phone_number_id:
          type: string
          minLength: 1
          description: For Meta.
        access_token:
          type: string
          writeOnly: true
          minLength: 1
          description: For Meta.
        app_secret:
          type: string
          writeOnly: true
          minLength: 1
          description: For Meta.
        verify_token:
          type: string
          writeOnly: true
          minLength: 1
          description: For Meta.
        business_account_id:
          type: string
          description: For Meta.
        ticket_template:
          type: string
          description: For Meta.
        demo_template:
          type: string
          description: For Meta.
        reopen_template:
          type: string
          description: For Meta.
        booking_template:
          type: string
          description: For Meta.
        template_language:
          type: string
          minLength: 1
          description: For Meta.
        base_url:
          type: string
          minLength: 1
          description: For Evolution.
        instance:
          type: string
          minLength: 1
          description: For Evolution.
        api_key:
          type: string
          writeOnly: true
          minLength: 1
          description: For Evolution.
        webhook_secret:
          type: string
          writeOnly: true
          minLength: 1
          description: For Evolution.
        title:
          type: string
          description: For Web.
        greeting:
          type: string
          minLength: 1
          description: For Web.
        colour:
          type: string
          minLength: 1
          description: For Web.
        allowed_origins:
          type: string
          description: For Web.
        messages_per_minute:
          type: string
          minLength: 1
          description: For Web.
        visitors_per_minute:
          type: string
          minLength: 1
          description: For Web.
        uploads_per_minute:
          type: string
          minLength: 1
          description: For Web.
        max_file_mb:
          type: string
          minLength: 1
          description: For Web.
        upload_mb_per_day:
          type: string
          minLength: 1
          description: For Web.
    PatchedCheckInRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        at:
          type: string
          format: date-time
        topic:
          type: string
          maxLength: 200
    PatchedConnectionRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 60
        base_url:
          type: string
          minLength: 1
          title: Base address
          description: Such as https://erp.example.com/api. A step adds its path to
            it.
          maxLength: 500
        headers:
          type: object
          additionalProperties:
            type: string
          writeOnly: true
          description: Replaces them all. Left out, they stay.
    PatchedContactRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        name:
          type: string
          description: The bot uses this instead of asking.
          maxLength: 200
        email:
          title: E-mail
          oneOf:
          - type: string
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
        company:
          type: string
          maxLength: 200
        custom_fields:
          type: object
          additionalProperties:
            nullable: true
            oneOf:
            - type: string
            - type: number
            - type: boolean
          description: By key. A request changes only the keys that it gives, and
            null clears one.
        opted_out:
          type: boolean
          description: Of campaigns. Only the person can undo it.
        labels:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 60
          description: Names. A request replaces the list, and a new name makes a
            label.
          maxItems: 50
    PatchedCustomFieldRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        record:
          enum:
          - contact
          - ticket
          - lead
          type: string
          description: |-
            * `contact` - Contact
            * `ticket` - Ticket
            * `lead` - Lead
          x-spec-enum-id: 56f78cb4c652b4bc
          title: Belongs to
        name:
          type: string
          minLength: 1
          maxLength: 60
        kind:
          enum:
          - text
          - number
          - date
          - choice
          - boolean
          type: string
          description: |-
            * `text` - Text
            * `number` - Number
            * `date` - Date
            * `choice` - One of a list
            * `boolean` - Yes or no
          x-spec-enum-id: e1921bf5959eab91
        options:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 500
          description: For a `choice`.
          maxItems: 1000
    PatchedCustomerRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        document:
          type: string
          minLength: 1
          description: A CNPJ or CPF, however punctuated.
          maxLength: 30
        email:
          title: E-mail
          oneOf:
          - type: string
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
        services:
          type: array
          items:
            $ref: '#/components/schemas/ServiceRequest'
        certificates:
          type: array
          items:
            $ref: '#/components/schemas/CertificateRequest'
        contacts:
          type: array
          items:
            type: string
            minLength: 1
            description: A phone number as people type it, or any other stable id.
            maxLength: 255
          description: The bot tells these contacts the customer's services, certificates
            and tickets.
          maxItems: 500
        contact_type:
          enum:
          - phone
          - id
          - ''
          type: string
          x-spec-enum-id: f330158464ffaced
          writeOnly: true
          description: |-
            `id` keeps a numeric id from being read as a phone number.

            * `phone` - phone
            * `id` - id
    PatchedDeliverableRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        markdown:
          type: string
          minLength: 1
          maxLength: 200000
        base:
          type: integer
          writeOnly: true
          description: The version that you edited. If another was saved since, the
            answer is 409.
    PatchedDemoRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        contact:
          type: string
          nullable: true
          description: A phone number as people type it, or any other stable id.
          maxLength: 255
        contact_type:
          enum:
          - phone
          - id
          - ''
          type: string
          x-spec-enum-id: f330158464ffaced
          writeOnly: true
          description: |-
            `id` keeps a numeric id from being read as a phone number.

            * `phone` - phone
            * `id` - id
        lead:
          type: integer
          nullable: true
        host:
          type: string
          description: A username. A request may give the id.
          nullable: true
        calendar:
          type: string
          description: A calendar's name, or its id. Null is a demonstration.
          nullable: true
        starts_at:
          type: string
          format: date-time
    PatchedEscalationRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        reason:
          type: string
          title: What the customer said
        rating:
          type: integer
          maximum: 5
          minimum: 1
          nullable: true
        rating_comment:
          type: string
          title: Comment on the rating
        team:
          type: string
          description: A team's name. A request may give the id.
          nullable: true
        labels:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 60
          description: Names. A request replaces the list, and a new name makes a
            label.
          maxItems: 50
    PatchedEvidenceRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        text:
          type: string
          minLength: 1
          description: Only a fact's or a statement's can be corrected.
          maxLength: 16000
        kind:
          enum:
          - fact
          - problem
          - cause
          - denial
          - decision
          - goal
          - step
          - doubt
          - ''
          type: string
          description: |-
            * `fact` - Fact
            * `problem` - Problem
            * `cause` - Cause
            * `denial` - Denial
            * `decision` - Decision
            * `goal` - Goal
            * `step` - Process step
            * `doubt` - To confirm
          x-spec-enum-id: 76a2f970396065b7
        quote:
          type: string
          description: As it stands in the message or the file.
          maxLength: 16000
        subject:
          type: string
          maxLength: 120
        task:
          type: string
          writeOnly: true
          description: Sets the `label` of a decision or a step.
          maxLength: 200
        quantity:
          allOf:
          - $ref: '#/components/schemas/QuantityRequest'
          nullable: true
        owner:
          type: string
          maxLength: 120
        due:
          type: string
          format: date
          nullable: true
        position:
          type: integer
          maximum: 1000000
          minimum: 0
          description: A process step's, from 1.
        about:
          type: integer
          maximum: 2147483647
          minimum: 1
          nullable: true
          description: The id of the problem that a cause, a decision or a goal is
            about.
    PatchedLeadRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        contact:
          type: string
          nullable: true
          description: A phone number as people type it, or any other stable id.
          maxLength: 255
        contact_type:
          enum:
          - phone
          - id
          - ''
          type: string
          x-spec-enum-id: f330158464ffaced
          writeOnly: true
          description: |-
            `id` keeps a numeric id from being read as a phone number.

            * `phone` - phone
            * `id` - id
        name:
          type: string
          minLength: 1
          maxLength: 200
        company:
          type: string
          maxLength: 200
        interest:
          type: string
          maxLength: 16000
        email:
          title: E-mail
          oneOf:
          - type: string
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
        owner:
          type: string
          description: A username. A request may give the id.
          nullable: true
        custom_fields:
          type: object
          additionalProperties:
            nullable: true
            oneOf:
            - type: string
            - type: number
            - type: boolean
          description: By key. A request changes only the keys that it gives, and
            null clears one.
    PatchedProductConversationRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        product:
          type: integer
          description: Set only on creation.
        title:
          type: string
          maxLength: 200
        finding:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: 'Set only on creation: the `id` of a problem, a hypothesis
            or a computed row in consultor''s evidence. It becomes the first message.'
    PatchedProductRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        context:
          type: string
          description: What Pachai knows in every conversation.
          maxLength: 16000
    PatchedReadingRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        sheet:
          type: string
          minLength: 1
          maxLength: 255
        conventions:
          type: object
          additionalProperties:
            enum:
            - pt-BR
            - en-US
            type: string
            description: |-
              * `pt-BR` - pt-BR
              * `en-US` - en-US
            x-spec-enum-id: 75f1aea8ec225e00
          description: By header.
    PatchedSessionRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        company:
          type: string
          maxLength: 200
        sector:
          type: string
          description: A sector's code, or ordinary words such as `transportadora`.
          maxLength: 200
        conversation_id:
          type: string
          description: Set only on creation.
          maxLength: 255
        members:
          type: array
          items:
            type: string
            description: A username. A request may give the id.
          description: Replaces the list. The owner always stays.
          maxItems: 100
        is_active:
          type: boolean
          description: False archives the session.
    PatchedTeamRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 60
        members:
          type: array
          items:
            type: string
            description: A username. A request may give the id.
        routing:
          enum:
          - manual
          - round_robin
          - least_busy
          type: string
          description: |-
            * `manual` - Manual: members take from the queue
            * `round_robin` - In turn
            * `least_busy` - To the least busy
          x-spec-enum-id: fcab1c182b0bd733
        hours:
          type: array
          items:
            $ref: '#/components/schemas/HoursRequest'
          description: With none, the company's.
        takes:
          type: array
          items:
            enum:
            - complaint
            - sales
            - support
            - chat
            - ticket
            type: string
            description: |-
              * `complaint` - Formal complaints
              * `sales` - Chats about products, plans, becoming a customer or a demo
              * `support` - Chats about opening or checking a ticket
              * `chat` - Any other chat that asks for a person
              * `ticket` - Any other ticket
            x-spec-enum-id: c8b31a680a96bc64
          description: What the bot sends to this team.
        keywords:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 100
          description: The bot also sends it whatever mentions these.
          maxItems: 200
    PatchedTicketRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        kind:
          enum:
          - support
          - complaint
          type: string
          description: |-
            * `support` - Support
            * `complaint` - Formal complaint
          x-spec-enum-id: c76776003e878721
        contact:
          type: string
          nullable: true
          description: A phone number as people type it, or any other stable id.
          maxLength: 255
        contact_type:
          enum:
          - phone
          - id
          - ''
          type: string
          x-spec-enum-id: f330158464ffaced
          writeOnly: true
          description: |-
            `id` keeps a numeric id from being read as a phone number.

            * `phone` - phone
            * `id` - id
        customer:
          type: integer
          nullable: true
        name:
          type: string
          maxLength: 200
        email:
          title: E-mail
          oneOf:
          - type: string
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
        description:
          type: string
          minLength: 1
          maxLength: 16000
        priority:
          enum:
          - low
          - medium
          - high
          - critical
          type: string
          description: |-
            * `low` - Low
            * `medium` - Medium
            * `high` - High
            * `critical` - Critical
          x-spec-enum-id: e88e28221543c897
        assignee:
          type: string
          description: A username. A request may give the id.
          nullable: true
        team:
          type: string
          description: A team's name. A request may give the id.
          nullable: true
        labels:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 60
          description: Names. A request replaces the list, and a new name makes a
            label.
          maxItems: 50
        custom_fields:
          type: object
          additionalProperties:
            nullable: true
            oneOf:
            - type: string
            - type: number
            - type: boolean
          description: By key. A request changes only the keys that it gives, and
            null clears one.
    Preview:
      type: object
      properties:
        count:
          type: integer
          description: How many people would be written to now.
        skipped:
          type: object
          additionalProperties:
            type: integer
          readOnly: true
          description: How many would not, by cause.
        samples:
          type: array
          items:
            $ref: '#/components/schemas/Sample'
      required:
      - count
      - samples
      - skipped
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        detail:
          type: string
        errors:
          type: array
          items:
            $ref: '#/components/schemas/Fault'
      required:
      - detail
      - errors
      - status
      - title
      - type
    Product:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
          maxLength: 200
        context:
          type: string
          description: What Pachai knows in every conversation.
          maxLength: 16000
        members:
          type: array
          items:
            $ref: '#/components/schemas/ProductMember'
          readOnly: true
        created_at:
          type: string
          format: date-time
          readOnly: true
          title: Created
      required:
      - created_at
      - id
      - members
      - name
    ProductConversation:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        product:
          type: integer
          description: Set only on creation.
        title:
          type: string
          maxLength: 200
        state:
          enum:
          - exploration
          - clarification
          - convergence
          - veredict_check
          - paused
          type: string
          description: |-
            * `exploration` - Exploration
            * `clarification` - Clarification
            * `convergence` - Convergence
            * `veredict_check` - Verdict check
            * `paused` - Paused
          x-spec-enum-id: 4bbfb47833f7c59a
          readOnly: true
        transitions:
          type: array
          items:
            type: string
          readOnly: true
          description: What this user may do now.
        finding:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: 'Set only on creation: the `id` of a problem, a hypothesis
            or a computed row in consultor''s evidence. It becomes the first message.'
        session:
          type: string
          format: uuid
          readOnly: true
          nullable: true
          description: That finding's session.
        created_at:
          type: string
          format: date-time
          readOnly: true
          title: Started
        updated_at:
          type: string
          format: date-time
          readOnly: true
          title: Updated
      required:
      - created_at
      - id
      - product
      - session
      - state
      - transitions
      - updated_at
    ProductConversationRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        product:
          type: integer
          description: Set only on creation.
        title:
          type: string
          maxLength: 200
        finding:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: 'Set only on creation: the `id` of a problem, a hypothesis
            or a computed row in consultor''s evidence. It becomes the first message.'
      required:
      - product
    ProductMember:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        user:
          type: string
          description: A username. A request may give the id.
        role:
          enum:
          - owner
          - editor
          - viewer
          - null
          type: string
          x-spec-enum-id: 211fa761d71192fd
          nullable: true
          description: |-
            Null removes the member.

            * `owner` - owner
            * `editor` - editor
            * `viewer` - viewer
      required:
      - role
      - user
    ProductMemberRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        user:
          type: string
          description: A username. A request may give the id.
        role:
          enum:
          - owner
          - editor
          - viewer
          - null
          type: string
          x-spec-enum-id: 211fa761d71192fd
          nullable: true
          description: |-
            Null removes the member.

            * `owner` - owner
            * `editor` - editor
            * `viewer` - viewer
      required:
      - role
      - user
    ProductMessage:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        conversation:
          type: string
          format: uuid
        author:
          enum:
          - contact
          - bot
          - agent
          - note
          type: string
          description: |-
            * `contact` - Contact
            * `bot` - Bot
            * `agent` - Agent
            * `note` - Private note
          x-spec-enum-id: 2732a39b8fd1c7d5
        user:
          type: string
          description: A username. A request may give the id.
          readOnly: true
          nullable: true
        text:
          type: string
        created_at:
          type: string
          format: date-time
          title: Created
      required:
      - author
      - conversation
      - id
      - user
    ProductRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        context:
          type: string
          description: What Pachai knows in every conversation.
          maxLength: 16000
      required:
      - name
    Quantity:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        amount:
          type: string
          format: decimal
          pattern: ^-?\d{0,15}(?:\.\d{0,4})?$
        unit:
          type: string
          description: '`R$`, `%` or what is counted.'
          maxLength: 40
        period:
          enum:
          - day
          - week
          - month
          - quarter
          - year
          - null
          type: string
          description: |-
            * `day` - day
            * `week` - week
            * `month` - month
            * `quarter` - quarter
            * `year` - year
          x-spec-enum-id: d84a1376d5a58541
          nullable: true
      required:
      - amount
    QuantityRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        amount:
          type: string
          format: decimal
          pattern: ^-?\d{0,15}(?:\.\d{0,4})?$
        unit:
          type: string
          description: '`R$`, `%` or what is counted.'
          maxLength: 40
        period:
          enum:
          - day
          - week
          - month
          - quarter
          - year
          - null
          type: string
          description: |-
            * `day` - day
            * `week` - week
            * `month` - month
            * `quarter` - quarter
            * `year` - year
          x-spec-enum-id: d84a1376d5a58541
          nullable: true
      required:
      - amount
    Query:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        session:
          type: string
          format: uuid
          readOnly: true
          title: Consulting session
        state:
          enum:
          - pending
          - done
          - failed
          type: string
          description: |-
            * `pending` - In progress
            * `done` - Done
            * `failed` - Failed
          x-spec-enum-id: e18de859b9bca576
          readOnly: true
        progress:
          type: integer
          readOnly: true
        error:
          type: string
          readOnly: true
          title: Cause of the failure
        created_at:
          type: string
          format: date-time
          readOnly: true
          title: Created
        dataset:
          type: integer
          readOnly: true
          nullable: true
        question:
          type: string
          readOnly: true
        is_pinned:
          type: boolean
          readOnly: true
        evidence:
          type: integer
          readOnly: true
          nullable: true
        previous:
          type: integer
          readOnly: true
          nullable: true
          title: Before
        changes:
          type: array
          items:
            type: object
            additionalProperties: {}
          readOnly: true
          description: Of each figure, since `previous`.
        answer:
          allOf:
          - $ref: '#/components/schemas/Answer'
          nullable: true
          readOnly: true
      required:
      - answer
      - changes
      - created_at
      - dataset
      - error
      - evidence
      - id
      - is_pinned
      - previous
      - progress
      - question
      - session
      - state
    Reading:
      type: object
      properties:
        intent:
          enum:
          - INTENT_INFO_COMPANY
          - INTENT_INFO_PRODUCT
          - INTENT_INFO_PLAN
          - INTENT_INFO_CERTIFICATE
          - INTENT_INFO_INTEGRATION
          - INTENT_OPEN_TICKET
          - INTENT_CHECK_TICKET
          - INTENT_CAPTURE_LEAD
          - INTENT_SCHEDULE_DEMO
          - INTENT_QUERY_SERVICES
          - INTENT_QUERY_CERTIFICATE
          - INTENT_QUERY_TICKET_LIST
          - INTENT_MENU_OPEN
          - INTENT_MENU_OPTION
          - INTENT_HUMAN_REQUEST
          - INTENT_COMPLAINT_FORMAL
          - INTENT_SMALLTALK
          - INTENT_FAQ
          - INTENT_OUT_OF_SCOPE
          - INTENT_UNKNOWN
          type: string
          description: |-
            * `INTENT_INFO_COMPANY` - INTENT_INFO_COMPANY
            * `INTENT_INFO_PRODUCT` - INTENT_INFO_PRODUCT
            * `INTENT_INFO_PLAN` - INTENT_INFO_PLAN
            * `INTENT_INFO_CERTIFICATE` - INTENT_INFO_CERTIFICATE
            * `INTENT_INFO_INTEGRATION` - INTENT_INFO_INTEGRATION
            * `INTENT_OPEN_TICKET` - INTENT_OPEN_TICKET
            * `INTENT_CHECK_TICKET` - INTENT_CHECK_TICKET
            * `INTENT_CAPTURE_LEAD` - INTENT_CAPTURE_LEAD
            * `INTENT_SCHEDULE_DEMO` - INTENT_SCHEDULE_DEMO
            * `INTENT_QUERY_SERVICES` - INTENT_QUERY_SERVICES
            * `INTENT_QUERY_CERTIFICATE` - INTENT_QUERY_CERTIFICATE
            * `INTENT_QUERY_TICKET_LIST` - INTENT_QUERY_TICKET_LIST
            * `INTENT_MENU_OPEN` - INTENT_MENU_OPEN
            * `INTENT_MENU_OPTION` - INTENT_MENU_OPTION
            * `INTENT_HUMAN_REQUEST` - INTENT_HUMAN_REQUEST
            * `INTENT_COMPLAINT_FORMAL` - INTENT_COMPLAINT_FORMAL
            * `INTENT_SMALLTALK` - INTENT_SMALLTALK
            * `INTENT_FAQ` - INTENT_FAQ
            * `INTENT_OUT_OF_SCOPE` - INTENT_OUT_OF_SCOPE
            * `INTENT_UNKNOWN` - INTENT_UNKNOWN
          x-spec-enum-id: dc217c94158fbbd0
        intents:
          type: array
          items:
            enum:
            - INTENT_INFO_COMPANY
            - INTENT_INFO_PRODUCT
            - INTENT_INFO_PLAN
            - INTENT_INFO_CERTIFICATE
            - INTENT_INFO_INTEGRATION
            - INTENT_OPEN_TICKET
            - INTENT_CHECK_TICKET
            - INTENT_CAPTURE_LEAD
            - INTENT_SCHEDULE_DEMO
            - INTENT_QUERY_SERVICES
            - INTENT_QUERY_CERTIFICATE
            - INTENT_QUERY_TICKET_LIST
            - INTENT_MENU_OPEN
            - INTENT_MENU_OPTION
            - INTENT_HUMAN_REQUEST
            - INTENT_COMPLAINT_FORMAL
            - INTENT_SMALLTALK
            - INTENT_FAQ
            - INTENT_OUT_OF_SCOPE
            - INTENT_UNKNOWN
            type: string
            description: |-
              * `INTENT_INFO_COMPANY` - INTENT_INFO_COMPANY
              * `INTENT_INFO_PRODUCT` - INTENT_INFO_PRODUCT
              * `INTENT_INFO_PLAN` - INTENT_INFO_PLAN
              * `INTENT_INFO_CERTIFICATE` - INTENT_INFO_CERTIFICATE
              * `INTENT_INFO_INTEGRATION` - INTENT_INFO_INTEGRATION
              * `INTENT_OPEN_TICKET` - INTENT_OPEN_TICKET
              * `INTENT_CHECK_TICKET` - INTENT_CHECK_TICKET
              * `INTENT_CAPTURE_LEAD` - INTENT_CAPTURE_LEAD
              * `INTENT_SCHEDULE_DEMO` - INTENT_SCHEDULE_DEMO
              * `INTENT_QUERY_SERVICES` - INTENT_QUERY_SERVICES
              * `INTENT_QUERY_CERTIFICATE` - INTENT_QUERY_CERTIFICATE
              * `INTENT_QUERY_TICKET_LIST` - INTENT_QUERY_TICKET_LIST
              * `INTENT_MENU_OPEN` - INTENT_MENU_OPEN
              * `INTENT_MENU_OPTION` - INTENT_MENU_OPTION
              * `INTENT_HUMAN_REQUEST` - INTENT_HUMAN_REQUEST
              * `INTENT_COMPLAINT_FORMAL` - INTENT_COMPLAINT_FORMAL
              * `INTENT_SMALLTALK` - INTENT_SMALLTALK
              * `INTENT_FAQ` - INTENT_FAQ
              * `INTENT_OUT_OF_SCOPE` - INTENT_OUT_OF_SCOPE
              * `INTENT_UNKNOWN` - INTENT_UNKNOWN
            x-spec-enum-id: dc217c94158fbbd0
        confidence:
          type: number
          format: double
        engine:
          enum:
          - local
          - claude
          type: string
          description: |-
            * `local` - local
            * `claude` - claude
          x-spec-enum-id: 63d40ebeeef9922b
        when:
          allOf:
          - $ref: '#/components/schemas/When'
          nullable: true
        flow:
          type: string
          description: The firm's own flow that it asks for.
      required:
      - confidence
      - engine
      - intent
      - intents
      - when
    Recipient:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        contact:
          type: string
          description: A phone in E.164, or an id.
        row:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          nullable: true
        status:
          enum:
          - waiting
          - sent
          - delivered
          - read
          - answered
          - opted_out
          - unconfirmed
          - failed
          - skipped
          - left_out
          type: string
          description: |-
            * `waiting` - Waiting
            * `sent` - Sent
            * `delivered` - Delivered
            * `read` - Read
            * `answered` - Answered
            * `opted_out` - Opted out
            * `unconfirmed` - Unconfirmed
            * `failed` - Failed
            * `skipped` - Skipped
            * `left_out` - Left out
          x-spec-enum-id: 03c0c750a1f2688f
        cause:
          type: string
          readOnly: true
        message:
          type: integer
          nullable: true
        sent_at:
          type: string
          format: date-time
          nullable: true
        answered_at:
          type: string
          format: date-time
          nullable: true
          title: Answered
        opted_out:
          type: boolean
      required:
      - cause
      - contact
      - id
      - opted_out
      - status
    Reply:
      type: object
      properties:
        id:
          type: integer
        text:
          type: string
      required:
      - id
      - text
    RestoreRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        version:
          type: integer
          minimum: 1
      required:
      - version
    ReviseRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        instruction:
          type: string
          minLength: 1
          maxLength: 2000
      required:
      - instruction
    RunRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        dataset:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
        method:
          type: string
          minLength: 1
          maxLength: 40
        columns:
          type: object
          additionalProperties:
            type: string
            nullable: true
            maxLength: 1000
          description: By role. Left out, the proposed ones are used.
        params:
          type: object
          additionalProperties:
            type: string
            nullable: true
            maxLength: 1000
        filters:
          type: array
          items:
            type: string
          description: 'Such as `["UF=PR", "valor>100"]`, or `{"UF": "PR"}`.'
          maxItems: 50
      required:
      - method
    SaidRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        role:
          type: string
          minLength: 1
          description: Only `user` counts.
          maxLength: 40
        content:
          type: string
          maxLength: 16000
      required:
      - content
      - role
    Sample:
      type: object
      properties:
        contact:
          type: string
        text:
          type: string
      required:
      - contact
      - text
    Service:
      type: object
      description: A list that is sent replaces the old one, so even a PATCH sends
        each item whole.
      properties:
        name:
          type: string
          maxLength: 200
        is_active:
          type: boolean
          title: Active
      required:
      - name
    ServiceRequest:
      type: object
      description: A list that is sent replaces the old one, so even a PATCH sends
        each item whole.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        is_active:
          type: boolean
          title: Active
      required:
      - name
    Session:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: string
          format: uuid
          readOnly: true
        company:
          type: string
          maxLength: 200
        sector:
          type: string
          description: A sector's code, or ordinary words such as `transportadora`.
          maxLength: 200
        state:
          enum:
          - anamnese
          - as_is
          - diagnostico
          - to_be
          - plano
          - concluido
          type: string
          description: |-
            * `anamnese` - Anamnesis
            * `as_is` - Current process
            * `diagnostico` - Diagnosis
            * `to_be` - Proposed process
            * `plano` - Plan
            * `concluido` - Concluded
          x-spec-enum-id: 6d1a2922010d1c3c
          readOnly: true
          title: Phase
        progress:
          type: integer
          readOnly: true
          description: From 0 to 100.
        missing:
          type: array
          items:
            type: string
          readOnly: true
          description: What stops the phase moving forward.
        transitions:
          type: array
          items:
            type: string
          readOnly: true
          description: What this user may do now.
        context:
          readOnly: true
          title: Business context
        conversation_id:
          type: string
          description: Set only on creation.
          maxLength: 255
        owner:
          type: string
          description: A username. A request may give the id.
          readOnly: true
          nullable: true
        members:
          type: array
          items:
            type: string
            description: A username. A request may give the id.
          description: Replaces the list. The owner always stays.
          maxItems: 100
        is_active:
          type: boolean
          description: False archives the session.
        created_at:
          type: string
          format: date-time
          readOnly: true
          title: Created
        updated_at:
          type: string
          format: date-time
          readOnly: true
          title: Updated
        sector_score:
          type: number
          format: double
          readOnly: true
          nullable: true
      required:
      - context
      - created_at
      - id
      - missing
      - owner
      - progress
      - sector_score
      - state
      - transitions
      - updated_at
    SessionMessageRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        text:
          type: string
          description: Required without a file.
          maxLength: 16000
        id:
          type: string
          description: Makes a repeat harmless.
          maxLength: 255
        file:
          type: string
          format: binary
        session:
          type: string
          format: uuid
          description: Wins over `conversation_id`.
        conversation_id:
          type: string
          description: Your own name for a session, which finds or creates it.
          maxLength: 255
    SessionRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        company:
          type: string
          maxLength: 200
        sector:
          type: string
          description: A sector's code, or ordinary words such as `transportadora`.
          maxLength: 200
        conversation_id:
          type: string
          description: Set only on creation.
          maxLength: 255
        members:
          type: array
          items:
            type: string
            description: A username. A request may give the id.
          description: Replaces the list. The owner always stays.
          maxItems: 100
        is_active:
          type: boolean
          description: False archives the session.
    Source:
      type: object
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
          readOnly: true
        url:
          type: string
          readOnly: true
          description: Empty for a file.
        state:
          enum:
          - pending
          - done
          - failed
          type: string
          description: |-
            * `pending` - Importing
            * `done` - Imported
            * `failed` - Failed
          x-spec-enum-id: 7a335d869cc5b211
          readOnly: true
        progress:
          type: integer
          readOnly: true
        article_count:
          type: integer
          readOnly: true
        error:
          type: string
          readOnly: true
        notes:
          type: array
          items:
            type: string
          readOnly: true
          description: What was left out, and why.
        imported_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
        created_at:
          type: string
          format: date-time
          readOnly: true
      required:
      - article_count
      - created_at
      - error
      - id
      - imported_at
      - name
      - notes
      - progress
      - state
      - url
    Team:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        name:
          type: string
          maxLength: 60
        members:
          type: array
          items:
            type: string
            description: A username. A request may give the id.
        routing:
          enum:
          - manual
          - round_robin
          - least_busy
          type: string
          description: |-
            * `manual` - Manual: members take from the queue
            * `round_robin` - In turn
            * `least_busy` - To the least busy
          x-spec-enum-id: fcab1c182b0bd733
        hours:
          type: array
          items:
            $ref: '#/components/schemas/Hours'
          description: With none, the company's.
        takes:
          type: array
          items:
            enum:
            - complaint
            - sales
            - support
            - chat
            - ticket
            type: string
            description: |-
              * `complaint` - Formal complaints
              * `sales` - Chats about products, plans, becoming a customer or a demo
              * `support` - Chats about opening or checking a ticket
              * `chat` - Any other chat that asks for a person
              * `ticket` - Any other ticket
            x-spec-enum-id: c8b31a680a96bc64
          description: What the bot sends to this team.
        keywords:
          type: array
          items:
            type: string
            maxLength: 100
          description: The bot also sends it whatever mentions these.
          maxItems: 200
      required:
      - id
      - name
    TeamRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 60
        members:
          type: array
          items:
            type: string
            description: A username. A request may give the id.
        routing:
          enum:
          - manual
          - round_robin
          - least_busy
          type: string
          description: |-
            * `manual` - Manual: members take from the queue
            * `round_robin` - In turn
            * `least_busy` - To the least busy
          x-spec-enum-id: fcab1c182b0bd733
        hours:
          type: array
          items:
            $ref: '#/components/schemas/HoursRequest'
          description: With none, the company's.
        takes:
          type: array
          items:
            enum:
            - complaint
            - sales
            - support
            - chat
            - ticket
            type: string
            description: |-
              * `complaint` - Formal complaints
              * `sales` - Chats about products, plans, becoming a customer or a demo
              * `support` - Chats about opening or checking a ticket
              * `chat` - Any other chat that asks for a person
              * `ticket` - Any other ticket
            x-spec-enum-id: c8b31a680a96bc64
          description: What the bot sends to this team.
        keywords:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 100
          description: The bot also sends it whatever mentions these.
          maxItems: 200
      required:
      - name
    Template:
      type: object
      properties:
        name:
          type: string
        language:
          type: string
        category:
          type: string
        text:
          type: string
          description: With each variable's key between double braces.
        variables:
          type: array
          items:
            $ref: '#/components/schemas/Variable'
        file:
          type: string
          nullable: true
          description: The kind that its header needs.
        unsupported:
          type: string
          description: A part that keeps it from being sent.
      required:
      - category
      - file
      - language
      - name
      - text
      - unsupported
      - variables
    TemplateChoiceRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 512
        language:
          type: string
          maxLength: 20
        variables:
          type: object
          additionalProperties:
            type: string
            maxLength: 2000
          description: By the keys that the channel's `templates/` gives.
      required:
      - name
    Templates:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Template'
      required:
      - results
    TestSendRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        contact:
          type: string
          minLength: 1
          description: A phone number as people type it, or any other stable id.
          maxLength: 255
      required:
      - contact
    Ticket:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        protocol:
          type: string
          readOnly: true
        kind:
          enum:
          - support
          - complaint
          type: string
          description: |-
            * `support` - Support
            * `complaint` - Formal complaint
          x-spec-enum-id: c76776003e878721
        contact:
          type: string
          nullable: true
          description: A phone number as people type it, or any other stable id.
          maxLength: 255
        customer:
          type: integer
          nullable: true
        name:
          type: string
          maxLength: 200
        email:
          title: E-mail
          oneOf:
          - type: string
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
        description:
          type: string
          maxLength: 16000
        priority:
          enum:
          - low
          - medium
          - high
          - critical
          type: string
          description: |-
            * `low` - Low
            * `medium` - Medium
            * `high` - High
            * `critical` - Critical
          x-spec-enum-id: e88e28221543c897
        assignee:
          type: string
          description: A username. A request may give the id.
          nullable: true
        attachments:
          type: array
          items:
            $ref: '#/components/schemas/Attachment'
          readOnly: true
        state:
          enum:
          - open
          - in_progress
          - waiting_customer
          - resolved
          - closed
          type: string
          description: |-
            * `open` - Open
            * `in_progress` - In progress
            * `waiting_customer` - Waiting for the customer
            * `resolved` - Resolved
            * `closed` - Closed
          x-spec-enum-id: 58f313f7df31f173
          readOnly: true
        transitions:
          type: array
          items:
            type: string
          readOnly: true
          description: What this user may do now.
        conversation:
          type: string
          format: uuid
          readOnly: true
          nullable: true
        created_at:
          type: string
          format: date-time
          readOnly: true
          title: Opened
        resolved_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          title: Resolved
        first_response_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          title: First response
        sla_due_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          title: SLA deadline
        sla_breached_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
          title: SLA breached
        team:
          type: string
          description: A team's name. A request may give the id.
          nullable: true
        labels:
          type: array
          items:
            type: string
            maxLength: 60
          description: Names. A request replaces the list, and a new name makes a
            label.
          maxItems: 50
        snoozed_at:
          type: string
          format: date-time
          readOnly: true
          nullable: true
        snoozed_until:
          type: string
          format: date-time
          readOnly: true
          nullable: true
        custom_fields:
          type: object
          additionalProperties:
            nullable: true
            oneOf:
            - type: string
            - type: number
            - type: boolean
          description: By key. A request changes only the keys that it gives, and
            null clears one.
      required:
      - attachments
      - conversation
      - created_at
      - description
      - first_response_at
      - id
      - protocol
      - resolved_at
      - sla_breached_at
      - sla_due_at
      - snoozed_at
      - snoozed_until
      - state
      - transitions
    TicketRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        kind:
          enum:
          - support
          - complaint
          type: string
          description: |-
            * `support` - Support
            * `complaint` - Formal complaint
          x-spec-enum-id: c76776003e878721
        contact:
          type: string
          nullable: true
          description: A phone number as people type it, or any other stable id.
          maxLength: 255
        contact_type:
          enum:
          - phone
          - id
          - ''
          type: string
          x-spec-enum-id: f330158464ffaced
          writeOnly: true
          description: |-
            `id` keeps a numeric id from being read as a phone number.

            * `phone` - phone
            * `id` - id
        customer:
          type: integer
          nullable: true
        name:
          type: string
          maxLength: 200
        email:
          title: E-mail
          oneOf:
          - type: string
            format: email
            maxLength: 254
          - type: string
            maxLength: 0
        description:
          type: string
          minLength: 1
          maxLength: 16000
        priority:
          enum:
          - low
          - medium
          - high
          - critical
          type: string
          description: |-
            * `low` - Low
            * `medium` - Medium
            * `high` - High
            * `critical` - Critical
          x-spec-enum-id: e88e28221543c897
        assignee:
          type: string
          description: A username. A request may give the id.
          nullable: true
        team:
          type: string
          description: A team's name. A request may give the id.
          nullable: true
        labels:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 60
          description: Names. A request replaces the list, and a new name makes a
            label.
          maxItems: 50
        custom_fields:
          type: object
          additionalProperties:
            nullable: true
            oneOf:
            - type: string
            - type: number
            - type: boolean
          description: By key. A request changes only the keys that it gives, and
            null clears one.
      required:
      - description
    Turn:
      type: object
      description: Each assistant adds fields of its own.
      properties:
        id:
          type: string
          format: uuid
        status:
          enum:
          - pending
          - done
          - failed
          type: string
          description: |-
            * `pending` - pending
            * `done` - done
            * `failed` - failed
          x-spec-enum-id: 5a1057bc3e9c2981
        conversation:
          type: string
          format: uuid
        state:
          type: string
        engine:
          enum:
          - local
          - claude
          - null
          type: string
          description: |-
            * `local` - local
            * `claude` - claude
          x-spec-enum-id: 63d40ebeeef9922b
          nullable: true
        replies:
          type: array
          items:
            $ref: '#/components/schemas/Reply'
      required:
      - conversation
      - engine
      - id
      - replies
      - state
      - status
    UploadRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        file:
          type: string
          format: binary
          description: CSV, TSV, XLSX, XLS, ODS, OFX, or NF-e as XML or ZIP.
        source:
          type: string
          minLength: 1
          description: 'Instead of a file, records that you may see: `gatte.tickets`
            or `gatte.leads`.'
          maxLength: 100
    Variable:
      type: object
      properties:
        key:
          type: string
        example:
          type: string
      required:
      - example
      - key
    Verdict:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        id:
          type: integer
          readOnly: true
        number:
          type: integer
          readOnly: true
        product:
          type: integer
          readOnly: true
        conversation:
          type: string
          format: uuid
        pain:
          type: string
          maxLength: 16000
        value:
          type: string
          maxLength: 16000
        decision:
          type: string
          maxLength: 16000
        notes:
          type: string
          maxLength: 16000
        supersedes:
          type: integer
          nullable: true
          description: The `id`, not the `number`, of a verdict of the same product.
        superseded_by:
          type: integer
          readOnly: true
          nullable: true
        author:
          type: string
          description: A username. A request may give the id.
          readOnly: true
          nullable: true
        card:
          type: integer
          readOnly: true
          nullable: true
          description: The `id` of the consultor card that it became.
        created_at:
          type: string
          format: date-time
          readOnly: true
          title: Recorded
      required:
      - author
      - card
      - conversation
      - created_at
      - id
      - number
      - pain
      - product
      - superseded_by
      - value
    VerdictCardRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        title:
          type: string
          description: By default the decision, or else the value.
          maxLength: 200
        owner:
          type: string
          maxLength: 120
        due:
          type: string
          format: date
          nullable: true
    VerdictRequest:
      type: object
      description: Where a field cannot be null, a null is blank text, or else a field
        that was not sent.
      properties:
        conversation:
          type: string
          format: uuid
        pain:
          type: string
          minLength: 1
          maxLength: 16000
        value:
          type: string
          minLength: 1
          maxLength: 16000
        decision:
          type: string
          maxLength: 16000
        notes:
          type: string
          maxLength: 16000
        supersedes:
          type: integer
          nullable: true
          description: The `id`, not the `number`, of a verdict of the same product.
      required:
      - conversation
      - pain
      - value
    Version:
      type: object
      properties:
        version:
          type: integer
        markdown:
          type: string
        html:
          type: string
        xml:
          type: string
          title: BPMN
        engine:
          enum:
          - local
          - claude
          - ''
          type: string
          description: |-
            * `local` - Local engine
            * `claude` - Claude
          x-spec-enum-id: 8c9f2b4d3dc3dd52
        author:
          type: string
          description: A username. A request may give the id.
          readOnly: true
          nullable: true
        created_at:
          type: string
          format: date-time
          title: Created
      required:
      - author
      - html
      - markdown
      - version
    When:
      type: object
      properties:
        date:
          type: string
          format: date
          nullable: true
        time:
          type: string
          format: time
          nullable: true
        after:
          type: string
          format: time
        before:
          type: string
          format: time
        zone:
          type: string
          description: The place whose time was converted.
      required:
      - date
      - time
  securitySchemes:
    key:
      type: http
      scheme: bearer
