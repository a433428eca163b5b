package dreamlog.events.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dreamlog.events.Event;
import dreamlog.events.EventJson;
import dreamlog.events.Finding.Mention;
import dreamlog.events.Linking;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.Recorded;
import dreamlog.events.Sealer;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A dry run's log: it reads the real one, if there is one, and keeps all that is added or destroyed in memory. */
public final class Rehearsal implements WritableLog, Texts {
    private final @Nullable LogReader real;
    private final Digests digests;
    private final List<Recorded> added = new ArrayList<>();
    private final Map<TextId, String> addedTexts = new LinkedHashMap<>();
    private final Set<TextId> destroyed = new HashSet<>();
    private Position realEnd = Position.START;
    private boolean read;

    public Rehearsal(Path folder) {
        real = LogReader.existsIn(folder) ? LogReader.open(folder) : null;
        digests = real == null ? new Digests(new byte[32]) : real.digests();
    }

    @Override
    public Turn takeTurn() {
        return () -> {};
    }

    /** Reads only once: later events of other processes would take the sequence numbers that were used here. */
    @Override
    public void readNew(Consumer<Recorded> events) {
        if (real != null && !read) {
            realEnd = real.read(realEnd, events);
        }
        read = true;
    }

    @Override
    public boolean resumeAt(Position position) {
        if (real == null || !real.holds(position)) {
            return false;
        }
        realEnd = position;
        return true;
    }

    @Override
    public Recorded add(Function<Sealer, ? extends Event> build) {
        long seq = position().seq() + 1;
        int before = addedTexts.size();
        Recorded recorded = new Recorded(seq, build.apply(new Sealer() {
            @Override
            public long seq() {
                return seq;
            }

            @Override
            public TextId seal(String text) {
                TextId id = TextId.of(seq, addedTexts.size() - before);
                addedTexts.put(id, text);
                return id;
            }
        }));
        added.add(recorded);
        return recorded;
    }

    @Override
    public void flush() {}

    @Override
    public Position position() {
        return new Position(realEnd.seq() + added.size(), realEnd.hash());
    }

    @Override
    public Texts texts() {
        return this;
    }

    @Override
    public Optional<String> find(TextId id) {
        if (destroyed.contains(id)) {
            return Optional.empty();
        }
        return real != null && id.seq() <= realEnd.seq()
                ? real.texts().find(id)
                : Optional.ofNullable(addedTexts.get(id));
    }

    @Override
    public void expect(Collection<TextId> ids) {
        if (real != null) {
            real.texts()
                    .expect(ids.stream().filter(id -> id.seq() <= realEnd.seq()).toList());
        }
    }

    @Override
    public void forEachText(Predicate<byte[]> sieve, BiConsumer<TextId, String> visitor) {
        BiConsumer<TextId, String> surviving = (id, text) -> {
            if (!destroyed.contains(id)) {
                visitor.accept(id, text);
            }
        };
        if (real != null) {
            real.texts().sift(realEnd.seq(), sieve, surviving);
        }
        addedTexts.forEach((id, text) -> {
            if (sieve.test(text.getBytes(UTF_8))) {
                surviving.accept(id, text);
            }
        });
    }

    @Override
    public void linksTo(Set<TextId> subjects, Consumer<Mention> links) {
        if (real != null) {
            real.linksTo(subjects, link -> {
                if (link.message() <= realEnd.seq()) {
                    links.accept(link);
                }
            });
        }
        added.stream()
                .flatMap(recorded ->
                        (Object) recorded.event() instanceof Linking event ? event.links().stream() : Stream.empty())
                .filter(link -> subjects.contains(link.subject()))
                .forEach(links);
    }

    @Override
    public void rereadWhere(LogReader.Wanted wanted, Consumer<Recorded> events) {
        if (real != null) {
            real.skim(Position.START, (seq, type) -> seq <= realEnd.seq() && wanted.test(seq, type), events);
        }
        added.stream()
                .filter(recorded -> wanted.test(recorded.seq(), EventJson.typeOf(recorded.event())))
                .forEach(events);
    }

    @Override
    public Optional<String> typeOf(long seq) {
        return real != null && seq <= realEnd.seq()
                ? real.typeOf(seq)
                : Optional.of(EventJson.typeOf(
                        added.get((int) (seq - realEnd.seq() - 1)).event()));
    }

    @Override
    public Set<TextId> keyless(Collection<TextId> texts) {
        Set<TextId> keyless = new HashSet<>(texts);
        keyless.retainAll(destroyed);
        if (real != null) {
            keyless.addAll(real.keys.lacking(
                    texts.stream().filter(text -> text.seq() <= realEnd.seq()).toList()));
        }
        return keyless;
    }

    @Override
    public void recognise(TextId id, String text) {
        if (real != null && id.seq() <= realEnd.seq()) {
            real.texts().remember(id, text);
        }
    }

    @Override
    public long bytesChecked() {
        return real == null ? 0 : real.bytesChecked;
    }

    @Override
    public void dropTexts() {}

    @Override
    public Digests digests() {
        return digests;
    }

    @Override
    public int highestProposal() {
        return real == null ? 0 : real.highestProposal();
    }

    @Override
    public void reserveProposals(int upTo) {}

    @Override
    public void noteForget(Purged purged) {}

    @Override
    public void markForgetUnderWay(boolean underWay) {}

    @Override
    public void deleteKeys(Collection<TextId> texts) {
        destroyKeys(texts);
    }

    @Override
    public void destroyKeys(Collection<TextId> texts) {
        destroyed.addAll(texts);
    }

    @Override
    public void close() {
        if (real != null) {
            real.close();
        }
    }
}
