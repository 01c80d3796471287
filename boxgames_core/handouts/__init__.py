"""From a lesson's source to the pupils' copy, notes and worksheet. See docs/writing-lessons.md."""
