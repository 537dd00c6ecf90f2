"""Ask the room: students' phones answer, and the teacher's page shows what they sent."""
