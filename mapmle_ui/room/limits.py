"""What a room can hold. docs/room.md states these for teachers."""

MAX_PHONES = 600
MAX_ROOMS = 500
MAX_QUESTIONS = 200  # Beyond this a room forgets its oldest.
ROOM_HOURS = 12

MAX_REQUEST_BYTES = 2_048
MAX_ANSWER_CHARACTERS = 30
MAX_CHOICES = 30
REQUESTS_IN_TEN_SECONDS = 50  # For one phone, which polls five times in that while.
WRONG_CODES_A_MINUTE = 60  # For one address, which a whole class may share.
