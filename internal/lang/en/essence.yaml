needs-judgement: This takes judgement, and no analysis has added it yet.
job-to-be-done: Job to be done
audience: Audience
value-proposition: Value proposition
key-messages: Key messages
tone: Tone
positioning: Positioning
