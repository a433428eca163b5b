package dreamlog.pipeline.sources.chats;

import org.jspecify.annotations.Nullable;

/** A stored message taken apart: the person's own words, and what Hermes wrapped around them. */
public record Spoken(
        String words,
        @Nullable String quote,
        boolean machineQuote,
        boolean forwarded,
        @Nullable String speaker,
        @Nullable String speakerId) {}
