package dreamlog.pipeline.sources.chats;

import dreamlog.events.Chat;
import dreamlog.events.Relay;
import dreamlog.events.SessionEvent.MessageMoved;
import dreamlog.events.SessionEvent.MessageWithdrawn;
import dreamlog.events.SessionEvent.SessionsRead;
import dreamlog.events.TextId;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Times;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.messages.Message;
import dreamlog.projections.messages.Messages;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.text.Excerpts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Brings the log's messages in step with {@code state.db}.
 *
 * <p>Hermes copies, rewinds, edits and deletes rows behind any cursor, and a restored backup reuses their ids. So a
 * message is known by its digest, never by its row, and a whole catch-up compares every row within reach with the
 * log. Any prefix of the events that it appends is valid, and a second run appends only what is still missing.
 */
final class SessionCatchUp {
    /** A copy without a time of its own is stamped when its compaction's summary is. */
    private static final double RESTAMPED_SECONDS = 2;

    private final Context context;
    private final Journal journal;
    private final StateDb db;
    private final Messages messages;
    private final ChatTrust trust;
    private final Predicate<String> excluded;
    private final MessageCopier copier;
    private final Instant from;
    private final SessionsRead end;
    private final boolean mayHaveDeletions;

    private final Map<String, Integer> machineMessages = new TreeMap<>();
    private final Map<String, String> digestByUid = new HashMap<>();
    private final Map<String, String> digestByWords = new HashMap<>();
    private final Map<String, Double> summarisedAt = new HashMap<>();
    private final Map<String, Long> standingRow = new HashMap<>();
    private final Set<String> fallen = new HashSet<>();
    private final Map<Long, String> digestByRow = new HashMap<>();
    private final Set<Long> erasedRows = new HashSet<>();
    private StateDb.@Nullable Row previous;

    SessionCatchUp(Context context, Journal journal, StateDb db, MessageCopier copier) {
        this.context = context;
        this.journal = journal;
        this.db = db;
        messages = journal.ledger().messages();
        trust = new ChatTrust(context.settings());
        excluded = copier.excluded();
        this.copier = copier;
        from = Collections.max(List.of(context.now().minus(context.settings().reach()), messages.floor()));
        end = db.end(messages.cursor());
        mayHaveDeletions = Retention.mayHaveDeletions(messages, db, end);
    }

    /** The row after which those within reach begin. */
    long start() {
        return db.lastRowBefore(from);
    }

    /** Compares every row after the start with the log. Returns how many rows of machine sessions it passed over, by source. */
    Map<String, Integer> whole(long start, boolean keepsWords) {
        if (!db.hasSessions()) {
            context.reporter()
                    .warn("state.db has no table of sessions, so its messages are taken to be outside any chat.");
        }
        List<TextId> held = new ArrayList<>();
        for (Message message : messages.all()) {
            if (message.erasure() != null && message.erasure().whole() && message.generation() == end.generation()) {
                erasedRows.add(message.row());
            } else if (!message.at().isBefore(from)) {
                message.speech().ifPresent(speech -> held.add(speech.words()));
            }
        }
        Set<TextId> lost = journal.log().keyless(held);
        scan(start, utterance -> {
            context.reporter()
                    .progress(
                            "Reading messages",
                            Math.min(utterance.row().id(), end.lastRow()) - start,
                            end.lastRow() - start + 1);
            take(utterance, lost);
            if (keepsWords && utterance.original()) {
                keepWords(utterance, lost);
            }
        });
        context.reporter().progress("Reading messages", 1, 1);
        List.copyOf(messages.all()).forEach(this::settle);
        if (mayHaveDeletions) {
            Retention.noteDeletions(context, journal, db, end);
        }
        finish();
        return machineMessages;
    }

    /** Copies only the rows after the cursor. Returns false, having done nothing, if they call for a whole catch-up. */
    boolean newRows() {
        SessionsRead cursor = messages.cursor().orElse(null);
        if (cursor == null || cursor.generation() != end.generation() || mayHaveDeletions) {
            return false;
        }
        List<SpokenRow> utterances = new ArrayList<>();
        scan(cursor.lastRow(), utterances::add);
        if (!summarisedAt.isEmpty()) {
            return false;
        }
        utterances.forEach(utterance -> take(utterance, Set.of()));
        finish();
        return true;
    }

    private void finish() {
        if (!messages.cursor().equals(Optional.of(end))) {
            journal.add(end);
        }
    }

    /** A row with the turn that it would be by itself, if a person speaks in it. */
    private record Peeled(
            StateDb.Row row,
            StateDb.Session session,
            @Nullable SpokenRow utterance,
            String likeness) {}

    private void scan(long afterRow, Consumer<SpokenRow> utterances) {
        Relay<Map.Entry<StateDb.Row, StateDb.Session>, Peeled> relay = new Relay<>(
                row -> peel(row.getKey(), row.getValue()),
                peeled -> utteranceIn(peeled).ifPresent(utterances));
        db.scan(
                afterRow,
                from,
                row -> relay.add(
                        Map.entry(row, db.session(row.sessionId())),
                        row.content() == null ? 0 : row.content().length()));
        relay.finish();
    }

    /** Runs on any thread. */
    private Peeled peel(StateDb.Row row, StateDb.Session session) {
        Chat chat = session.chat();
        String content = row.content();
        Spoken spoken =
                content == null || !row.byPerson() || trust.machine(session.surface()) || !Times.plausible(row.at())
                        ? null
                        : Decorations.peel(content, chat.source(), session.shared() || row.observed())
                                .orElse(null);
        if (spoken == null) {
            return new Peeled(row, session, null, "");
        }
        boolean own = spoken.speaker() == null && !session.shared();
        String speaker = own ? session.userName() : spoken.speaker();
        String speakerId = own ? session.userId() : spoken.speakerId();
        String who = chat.key() + "\n" + (own ? speakerId : speaker) + "\n";
        String words = spoken.words();
        String digest = digestOf(who, row, words);
        return new Peeled(
                row,
                session,
                new SpokenRow(row, chat, spoken, speaker, speakerId, digest, true),
                who + words.length() + " " + Excerpts.first(words, 200));
    }

    private Optional<SpokenRow> utteranceIn(Peeled peeled) {
        StateDb.Row row = peeled.row();
        String content = row.content();
        digestByRow.put(row.id(), "");
        if (trust.machine(peeled.session().surface())) {
            machineMessages.merge(peeled.session().surface(), 1, Integer::sum);
            return Optional.empty();
        }
        if (content == null) {
            return refuse(row, "is over the limit of 1 MiB");
        }
        if (!Times.plausible(row.at())) {
            return refuse(row, "has a time outside the years 1970 to 2199");
        }
        if (row.byPerson()
                && peeled.utterance() == null
                && Decorations.tooDeep(content, peeled.session().shared())) {
            return refuse(row, "has 100 or more wrappers");
        }
        if (Envelopes.summary(content) || content.startsWith("[PRIOR CONTEXT")) {
            summarisedAt.put(row.sessionId(), row.timestamp());
        }
        SpokenRow utterance = peeled.utterance();
        return utterance == null || excluded.test(Envelopes.decoded(content))
                ? Optional.empty()
                : Optional.of(
                        utterance.knownBy(digestOf(row, peeled.likeness(), asLogged(utterance, peeled.session()))));
    }

    private String digestOf(String who, StateDb.Row row, String words) {
        return journal.log().digests().of(who + row.at().toEpochMilli() + "\n" + words);
    }

    /** A message from the terminal that was logged as a chat's keeps that digest, and so is neither copied nor read again. */
    private String asLogged(SpokenRow utterance, StateDb.Session session) {
        StateDb.Local local = session.local();
        return local == null || messages.withDigest(utterance.digest()).isPresent()
                ? utterance.digest()
                : local.earlierSpeakers()
                        .map(who -> digestOf(
                                who, utterance.row(), utterance.spoken().words()))
                        .flatMap(digest -> messages.withDigest(digest).stream())
                        .min(Comparator.comparing(Message::withdrawn))
                        .map(known -> known.received().digest())
                        .orElse(utterance.digest());
    }

    private Optional<SpokenRow> refuse(StateDb.Row row, String fault) {
        context.reporter().warn("Message " + row.id() + " " + fault + " and was not read.");
        return Optional.empty();
    }

    /** A copy has the digest of its original. */
    private String digestOf(StateDb.Row row, String likeness, String own) {
        String digest = row.uid() == null ? null : digestByUid.get(row.uid());
        if (digest == null && digestByWords.containsKey(likeness) && restamped(row)) {
            digest = digestByWords.get(likeness);
        }
        if (digest == null) {
            digest = own;
        }
        if (!row.live() || db.rotated(row.sessionId())) {
            digestByWords.put(likeness, digest);
        }
        if (row.uid() != null) {
            digestByUid.put(row.uid(), digest);
        }
        digestByRow.put(row.id(), digest);
        return digest;
    }

    /** The copies of a session's first turns come before the summary, and those of its last turns after it. */
    private boolean restamped(StateDb.Row row) {
        Double summary = summarisedAt.get(row.sessionId());
        return (summary != null && Math.abs(row.timestamp() - summary) < RESTAMPED_SECONDS)
                || db.summaryFollows(row, RESTAMPED_SECONDS);
    }

    /** Copies a message that is new, or whose text we lack only because its chat was not trusted or a key was lost. */
    private void take(SpokenRow utterance, Set<TextId> lost) {
        StateDb.Row row = utterance.row();
        boolean followsPerson = previous != null
                && previous.id() == row.id() - 1
                && previous.sessionId().equals(row.sessionId());
        previous = row;
        if (!row.standing()) {
            fallen.add(utterance.digest());
        } else if (standingRow.putIfAbsent(utterance.digest(), row.id()) == null) {
            Message known = messages.withDigest(utterance.digest()).orElse(null);
            if (known == null) {
                Utterance said = utterance.in(db, end.generation());
                copier.copy(said, !erasedRows.contains(row.id()) && copier.mayCopy(said), followsPerson);
                if (erasedRows.contains(row.id())) {
                    journal.add(new MessageWithdrawn(messages.withDigest(utterance.digest())
                            .orElseThrow()
                            .id()));
                }
            } else if (lacksText(known, lost) && copier.mayCopy(utterance.in(db, end.generation()))) {
                copier.copy(utterance.in(db, end.generation()), true, followsPerson);
            }
        }
    }

    /** A row that still has the digest of the message copied from it still has its words. */
    private void keepWords(SpokenRow utterance, Set<TextId> lost) {
        messages.withDigest(utterance.digest())
                .filter(known -> known.received().row() == utterance.row().id()
                        && known.received().generation() == end.generation())
                .flatMap(Message::speech)
                .filter(speech -> !lost.contains(speech.words()))
                .ifPresent(speech -> journal.log()
                        .recognise(speech.words(), utterance.spoken().words()));
    }

    private static boolean lacksText(Message known, Set<TextId> lost) {
        return known.received().speech() == null
                ? !known.withdrawn()
                : known.speech().filter(speech -> lost.contains(speech.words())).isPresent();
    }

    /** A missing row may be pruning, not a wish to take the words back, so it withdraws nothing. */
    private void settle(Message message) {
        String digest = message.received().digest();
        Long standing = standingRow.get(digest);
        boolean sameFile = message.generation() == end.generation();
        if (standing == null) {
            boolean edited = sameFile && digestByRow.containsKey(message.row());
            if (!message.withdrawn() && (edited || fallen.contains(digest))) {
                journal.add(new MessageWithdrawn(message.id()));
            }
        } else if (!journal.ledger().forgets().withdraws(message.chat(), message.at())) {
            boolean restored = message.withdrawn() && message.received().speech() != null;
            if (restored || (!message.withdrawn() && !(sameFile && digest.equals(digestByRow.get(message.row()))))) {
                journal.add(new MessageMoved(message.id(), end.generation(), standing));
            }
        }
    }
}
