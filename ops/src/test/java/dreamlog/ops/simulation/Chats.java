package dreamlog.ops.simulation;

import dreamlog.ops.sample.SampleSessions;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Hermes's conversations: the real {@code state.db}, and what is true of each thing that a person said. */
final class Chats {
    static final String CLUB = "-1001000000002";
    static final String DIRECT = "7001";
    static final List<String> ALL = List.of(SampleSessions.GROUP, CLUB, DIRECT);

    private final SampleSessions sessions;
    private final WallClock clock;
    private final Map<Instant, Utterance> said = new LinkedHashMap<>();
    private boolean prunedSinceBackup;

    /** One thing said. Its time is its identity, since every copy that compaction makes keeps that. */
    static final class Utterance {
        final Instant at;
        final String chat;
        final String content;
        boolean rewound;
        boolean pruned;
        boolean beforeRestore;

        Utterance(Instant at, String chat, String content) {
            this.at = at;
            this.chat = chat;
            this.content = content;
        }

        /** Without the quote of another message. */
        String words() {
            return content.substring(content.lastIndexOf('\n') + 1);
        }

        @Override
        public String toString() {
            return at + " in " + chat + ": " + content;
        }
    }

    Chats(SampleSessions sessions, WallClock clock) {
        this.sessions = sessions;
        this.clock = clock;
    }

    Utterance say(String chat, String speaker, String words) {
        return store(chat, signed(chat, speaker, words));
    }

    Utterance reply(String chat, String speaker, String quote, String words) {
        return store(chat, "[Replying to: \"" + quote + "\"]\n\n" + signed(chat, speaker, words));
    }

    void agentSays(String chat, String words) {
        sessions.row(session(chat), "assistant", words, tick());
    }

    void cronRun(String payload, String answer) {
        sessions.cronRun(payload, answer, tick());
    }

    void compact(String chat, int kept) {
        sessions.compact(session(chat), kept, tick());
    }

    /** Only a message that is still in the agent's context can be taken back. */
    void rewind(Utterance utterance) {
        String row = sessions.db().run("SELECT id FROM messages WHERE active AND timestamp = ?", seconds(utterance.at));
        if (!row.isEmpty()) {
            sessions.rewind(Long.parseLong(row));
            utterance.rewound = true;
        }
    }

    void prune(String chat, Instant before) {
        prunedSinceBackup = true;
        sessions.db()
                .run("DELETE FROM messages WHERE session_id = ? AND timestamp < ?", session(chat), seconds(before));
        all().filter(one -> one.chat.equals(chat) && one.at.isBefore(before)).forEach(one -> one.pruned = true);
    }

    Backup backUp(Path copy) {
        Map<Instant, Boolean> rewoundThen =
                all().filter(one -> !one.pruned).collect(Collectors.toMap(one -> one.at, one -> one.rewound));
        prunedSinceBackup = false;
        return new Backup(
                sessions.db(),
                copy,
                () -> all().forEach(one -> {
                    one.beforeRestore = true;
                    one.pruned = !rewoundThen.containsKey(one.at);
                    one.rewound = rewoundThen.getOrDefault(one.at, one.rewound);
                }));
    }

    boolean prunedSinceBackup() {
        return prunedSinceBackup;
    }

    Stream<Utterance> all() {
        return said.values().stream();
    }

    private Utterance store(String chat, String content) {
        Utterance utterance = new Utterance(tick(), chat, content);
        sessions.row(session(chat), "user", content, utterance.at);
        said.put(utterance.at, utterance);
        return utterance;
    }

    private Instant tick() {
        do {
            clock.move(Duration.ofMillis(7_013));
        } while (said.containsKey(clock.instant()));
        return clock.instant();
    }

    private String session(String chat) {
        return sessions.session("chat" + chat, "telegram", chat);
    }

    private static String signed(String chat, String speaker, String words) {
        return chat.equals(DIRECT) ? words : "[" + speaker + "] " + words;
    }

    private static double seconds(Instant at) {
        return at.toEpochMilli() / 1000.0;
    }
}
