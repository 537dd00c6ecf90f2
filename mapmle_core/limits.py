"""The largest and smallest inputs that the core accepts. docs/inputs.md states them for users."""

MAX_COUNT = 10**12
MAX_CLASSES = 1_000
MAX_GROUPS = 10_000
MAX_DRAWN_POINTS = 30
MAX_LABEL_CHARACTERS = 200

MIN_SHAPE = 1e-6
MAX_PRIOR_SHAPE = 1e9
# A posterior is a Beta or a Dirichlet too, so the types themselves leave room for prior plus counts.
MAX_SHAPE = 1e14

MIN_EXPOSURE, MAX_EXPOSURE = 1e-15, 1e15
MIN_RATE, MAX_RATE = 1e-40, 1e40
# Heavy tails can put a quantile beyond any float, so an answer larger than this is refused.
MAX_ANSWER = 1e100

MAX_TEXT_CHARACTERS = 200_000
MAX_FILE_BYTES = 25 * 2**20
MAX_ROWS = 1_000_000
MAX_WORKBOOK_BYTES = 250 * 2**20
MAX_COLUMNS = 2_000
MAX_WORKBOOK_CELLS = 10_000_000
