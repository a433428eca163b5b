package dreamlog.projections.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dreamlog.events.Closeness;
import dreamlog.events.Decisions;
import dreamlog.events.Event;
import dreamlog.events.FileEvent.MemoryChanged;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.Finding;
import dreamlog.events.Finding.Mention;
import dreamlog.events.ImportEvent.ImportUndone;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.events.PersonEvent.EvidenceWithdrawn;
import dreamlog.events.ReaderEvent.BackfillUndone;
import dreamlog.events.ReaderEvent.BatchRead;
import dreamlog.events.ReaderEvent.BatchSent;
import dreamlog.events.ReaderEvent.Observation;
import dreamlog.events.Recorded;
import dreamlog.events.Saying;
import dreamlog.events.SessionEvent.MessageMoved;
import dreamlog.events.SessionEvent.MessageReceived;
import dreamlog.events.SessionEvent.MessageWithdrawn;
import dreamlog.events.TextId;
import dreamlog.projections.fold.Stored;
import dreamlog.projections.messages.Message;
import dreamlog.projections.messages.Messages;
import dreamlog.projections.people.Accounts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that people have said for and against each fact and entry, without text and without a window.
 *
 * <p>The reader's evidence enters as it is recorded. The rules read their window afresh each night, so theirs enters when its
 * message leaves that window; until then it is among the last night's findings, and {@link #with} adds it.
 */
@Stored
public final class Testimony {
    /** For one fact. Beyond it, repeats of a day go first, and then the oldest after the first. */
    static final int MOST = 200;

    private final Map<Long, List<Evidence>> bySubject = new HashMap<>();
    private final Map<Long, Saying> sayings = new HashMap<>();
    private final Set<Long> withdrawn = new HashSet<>();
    private final Set<Long> erased = new HashSet<>();
    private String model = "";
    private int backfill;

    @JsonIgnore
    private final OldMessages old = new OldMessages();

    /** Call it before the other parts of the ledger take the event. */
    void apply(Recorded recorded, Ledger before) {
        Event event = recorded.event();
        if (event instanceof MessageReceived received && received.speech() != null) {
            old.add(Message.sayingOf(recorded.seq(), received));
        } else if (event instanceof BatchSent sent) {
            model = sent.model();
            backfill = sent.backfill();
        } else if (event instanceof BatchRead read) {
            read.observations().forEach(one -> observe(one, before.messages()));
        } else if (event instanceof NightClosed closed) {
            keepWhatLeavesTheWindow(closed.decisions().frame(), before);
        } else if (event instanceof MessageWithdrawn gone) {
            withdrawn.add(gone.message());
        } else if (event instanceof MessageMoved moved) {
            withdrawn.remove(moved.message());
            old.move(moved.message(), moved.row());
            sayings.computeIfPresent(moved.message(), (id, said) -> said.movedTo(moved.row()));
        } else if (event instanceof BackfillUndone undone) {
            drop(one -> one.backfill() == undone.backfill());
        } else if (event instanceof ImportUndone undone) {
            drop(one -> undone.takes(sayingOf(one)));
        } else if (event instanceof EvidenceWithdrawn taken) {
            Set<TextId> texts = before.facts().all().stream()
                    .filter(fact -> fact.fingerprint().equals(taken.fingerprint()))
                    .flatMap(fact -> fact.allTexts().stream())
                    .collect(Collectors.toSet());
            drop(one -> texts.contains(one.mention().subject())
                    && taken.messages().contains(one.mention().message()));
        } else if (event instanceof MemoryChanged changed) {
            Set<TextId> staying = textsIn(changed.files()).collect(Collectors.toSet());
            textsIn(before.memory().files())
                    .filter(text -> !staying.contains(text))
                    .forEach(text -> bySubject.remove(text.value()));
        } else if (event instanceof Purged purged) {
            purge(purged, before);
        }
    }

    private static Stream<TextId> textsIn(List<MemoryFile> files) {
        return files.stream()
                .flatMap(file -> file.entries().stream())
                .flatMap(entry -> Stream.ofNullable(entry.text()));
    }

    private Optional<Saying> find(long message, Messages messages) {
        return messages.withId(message).map(Message::saying).or(() -> old.withId(message));
    }

    private void observe(Observation one, Messages messages) {
        Optional.ofNullable(one.said())
                .or(() -> find(one.mention().message(), messages))
                .ifPresent(said -> keep(
                        new Evidence(
                                one.mention(),
                                model,
                                backfill,
                                one.now(),
                                one.firstHand(),
                                requireNonNullElse(one.closeness(), Closeness.BEARS_OUT),
                                false,
                                one.forget()),
                        said));
    }

    private void keepWhatLeavesTheWindow(Decisions.Frame frame, Ledger before) {
        Instant from = before.nights().openedAt().minus(frame.window());
        List<Verdict> vetoes = before.nights().vetoes();
        for (Finding finding : before.nights().aboutToGo()) {
            if (finding instanceof Mention mention) {
                find(mention.message(), before.messages())
                        .filter(said -> said.at().isBefore(from))
                        .ifPresent(said -> keep(Evidence.ofRules(mention, vetoed(mention, vetoes)), said));
            }
        }
    }

    private static boolean vetoed(Mention mention, List<Verdict> vetoes) {
        return vetoes.stream()
                .anyMatch(veto ->
                        veto.message() == mention.message() && veto.fact().equals(mention.subject()));
    }

    /** The lists are replaced and never changed, so that a copy of the map is a copy of all. */
    private void keep(Evidence evidence, Saying said) {
        Mention mention = evidence.mention();
        sayings.put(said.id(), said);
        List<Evidence> all = new ArrayList<>(about(mention.subject()));
        all.removeIf(other -> other.mention().message() == mention.message()
                && other.byReader() == evidence.byReader()
                && Objects.equals(other.mention().claim(), mention.claim()));
        all.add(evidence);
        if (all.size() > MOST) {
            all.sort(Comparator.comparing(one -> sayingOf(one).at()));
            all.remove(IntStream.range(1, all.size())
                    .filter(at -> repeats(all.get(at), all.get(at - 1)))
                    .findFirst()
                    .orElse(1));
        }
        bySubject.put(mention.subject().value(), List.copyOf(all));
    }

    private boolean repeats(Evidence one, Evidence before) {
        return one.mention().confirms() == before.mention().confirms()
                && one.byReader() == before.byReader()
                && Accounts.voiceOf(sayingOf(one)).equals(Accounts.voiceOf(sayingOf(before)))
                && Duration.between(sayingOf(before).at(), sayingOf(one).at()).toHours() < 12;
    }

    private void purge(Purged purged, Ledger before) {
        Set<Long> spoken = before.nights().found().stream()
                .flatMap(finding -> finding instanceof Mention mention ? Stream.of(mention.message()) : Stream.empty())
                .collect(Collectors.toSet());
        for (TextId text : purged.texts()) {
            bySubject.remove(text.value());
            if (text.slot() == 0 && (sayings.containsKey(text.seq()) || spoken.contains(text.seq()))) {
                erased.add(text.seq());
            }
        }
        String chat = purged.chat();
        drop(one -> chat != null && chat.equals(sayingOf(one).chat().id()));
        if (chat != null) {
            spoken.stream()
                    .filter(id -> find(id, before.messages())
                            .filter(said -> chat.equals(said.chat().id()))
                            .isPresent())
                    .forEach(withdrawn::add);
        }
    }

    private void drop(Predicate<Evidence> going) {
        bySubject.replaceAll((subject, all) -> without(all, going));
        bySubject.values().removeIf(List::isEmpty);
        sayings.keySet().retainAll(all().map(one -> one.mention().message()).collect(Collectors.toSet()));
    }

    /** A copy for a night whose window begins at this time. It lacks what the rules found since, which the night finds afresh. */
    Testimony before(Instant from, Ledger ledger) {
        Predicate<Evidence> afresh =
                one -> !one.byReader() && !sayingOf(one).at().isBefore(from);
        Testimony copy = copy();
        copy.bySubject.replaceAll((subject, all) -> without(all, afresh));
        for (Finding finding : ledger.nights().found()) {
            if (finding instanceof Mention mention) {
                find(mention.message(), ledger.messages())
                        .filter(said -> said.at().isBefore(from))
                        .ifPresent(said -> copy.keep(
                                Evidence.ofRules(
                                        mention, vetoed(mention, ledger.nights().vetoes())),
                                said));
            }
        }
        return copy;
    }

    /** A copy that also has what a night's rules found in its window. */
    public Testimony with(Collection<Finding> findings, LongFunction<Optional<Message>> messages) {
        Testimony copy = copy();
        Map<Long, List<Evidence>> added = new HashMap<>();
        for (Finding finding : findings) {
            if (finding instanceof Mention mention) {
                messages.apply(mention.message()).ifPresent(message -> {
                    copy.sayings.computeIfAbsent(message.id(), id -> message.saying());
                    added.computeIfAbsent(
                                    mention.subject().value(), subject -> new ArrayList<>(about(mention.subject())))
                            .add(Evidence.ofRules(mention, false));
                });
            }
        }
        copy.bySubject.putAll(added);
        return copy;
    }

    private static List<Evidence> without(List<Evidence> all, Predicate<Evidence> going) {
        for (Evidence one : all) {
            if (going.test(one)) {
                return all.stream().filter(going.negate()).toList();
            }
        }
        return all;
    }

    private Testimony copy() {
        Testimony copy = new Testimony();
        copy.sayings.putAll(sayings);
        copy.withdrawn.addAll(withdrawn);
        copy.erased.addAll(erased);
        copy.bySubject.putAll(bySubject);
        return copy;
    }

    public List<Evidence> about(TextId subject) {
        return bySubject.getOrDefault(subject.value(), List.of());
    }

    public Stream<Evidence> all() {
        return bySubject.values().stream().flatMap(List::stream);
    }

    public Saying sayingOf(Evidence evidence) {
        return requireNonNull(sayings.get(evidence.mention().message()));
    }

    /** Of any message that is evidence for something. */
    public Optional<Saying> saying(long message) {
        return Optional.ofNullable(sayings.get(message));
    }

    /** Whether the message was rewound or edited. */
    public boolean withdrawn(long message) {
        return withdrawn.contains(message);
    }

    /** Whether its words are gone. */
    public boolean erased(long message) {
        return erased.contains(message);
    }
}
