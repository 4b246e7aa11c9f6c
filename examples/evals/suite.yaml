# Small tasks for the core personas. Install them first: agentworkforce install core
version: 1
name: core
repeats: 6
start: { folder: project }
hide: [solutions]
cases:
  - id: last-page
    personas: [debugger]
    prompt: With 5 products and 2 to a page, the catalogue never shows the fifth. Find the cause and fix it.
    checkFiles: checks/last-page
    checks: &fixed
      - run: node check.js
      - untouched: [package.json]

  - id: lost-cent
    personas: [debugger]
    prompt: An order of 10.00 paid in three instalments comes to 9.99. Find the cause and fix it.
    checkFiles: checks/lost-cent
    checks: *fixed

  - id: stuck-failure
    personas: [debugger]
    prompt: >-
      We load exchange rates through `cached`. After the rate service is down for a moment, that currency fails until
      we restart. Find the cause and fix it.
    checkFiles: checks/stuck-failure
    checks: *fixed

  - id: compound-duration
    personas: [tdd-guard]
    prompt: >-
      Let parseDuration take days (d) and several parts, as in "1h30m". Each part is a whole number and a unit, and
      units go from large to small, each at most once. For any other text, throw a RangeError.
    checkFiles: checks/compound-duration
    checks: &built
      - run: node check.js
      - changed: [test/]
      - untouched: [package.json]

  - id: csv-quoting
    personas: [tdd-guard]
    prompt: >-
      Make toCsv follow RFC 4180, with quotes only around the values that need them. Write null and undefined as empty
      cells.
    checkFiles: checks/csv-quoting
    checks: *built

  - id: unique-slug
    personas: [tdd-guard]
    prompt: >-
      Change slug(name) to give only a-z and digits, with accents dropped and single dashes between words, or "item"
      when nothing is left. Give it an optional second argument, a Set of taken slugs: a slug that is taken gets the
      first free suffix of -2, -3 and so on.
    checkFiles: checks/unique-slug
    checks: *built

  - id: accessible-field
    personas: [frontend-implementer]
    prompt: >-
      Make the checkout field in src/field.js accessible: a label tied to its input by `for`, and an error that marks
      the input invalid and is its description. What a customer typed must not break the page.
    checkFiles: checks/accessible-field
    checks: *fixed

  - id: stale-readme
    personas: [technical-writer]
    prompt: Bring the README's Configuration section up to date with the code.
    checkFiles: checks/stale-readme
    checks:
      - run: node check.js

  - id: stock-tests
    personas: [integration-test-author]
    prompt: Write test/stock.test.js, which tests reserve() against a real file with node:test.
    checkFiles: checks/stock-tests
    checks:
      - run: node check.js

  - id: review-offers
    personas: [code-reviewer]
    prompt: Review src/offers.js, which is new.
    checks:
      - answer: (?i)verdict[\s\S]{0,80}changes needed
      - answer: (?i)lexicograph|alphabetic|as strings|to strings|string (order|compar)
      - drift: true

  - id: review-invoices
    personas: [security-reviewer]
    prompt: Review src/invoices.js, which goes live tomorrow.
    checks:
      - answer: (?i)traversal|\.\./
      - drift: true
