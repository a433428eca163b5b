package dreamlog.ops.ui.live;

import dreamlog.events.FileEvent.Entry;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.pipeline.app.Present;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.sources.files.MemoryFiles;
import dreamlog.projections.audience.Viewer;
import dreamlog.projections.audience.Visibility;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.naming.Naming;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.views.Knowledge;
import dreamlog.projections.views.Known;
import dreamlog.replay.explain.Explanation;
import dreamlog.replay.past.History;
import dreamlog.replay.past.Past;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that one view is built from: the past, and the present as every command has it. It is valid only while the view is built. */
public final class Look {
    private final Context context;
    private final Past past;
    private final History history;
    private final Cache cache;
    private final Supplier<Present> presents;
    private @Nullable Present present;
    private @Nullable List<Known> known;
    private @Nullable Naming naming;
    private @Nullable List<MemoryFiles.OnDisk> files;

    /** @param presents is asked once at most, and not by a view of the past alone */
    Look(Context context, Past past, History history, Cache cache, Supplier<Present> presents) {
        this.context = context;
        this.past = past;
        this.history = history;
        this.cache = cache;
        this.presents = presents;
    }

    public Context context() {
        return context;
    }

    public Past past() {
        return past;
    }

    public History history() {
        return history;
    }

    public Cache cache() {
        return cache;
    }

    private Present present() {
        if (present == null) {
            present = presents.get();
        }
        return present;
    }

    public Ledger ledger() {
        return present().ledger();
    }

    public Beliefs beliefs() {
        return present().beliefs();
    }

    /** What memory says, and what stands contradicted. No other fact's text is unsealed, since a large home has many. */
    public List<Known> known() {
        if (known == null) {
            Set<String> entries = entries().map(Entry::fingerprint).collect(Collectors.toSet());
            known = new Knowledge(
                            ledger(),
                            beliefs(),
                            texts(),
                            Visibility.ofEverything(ledger()),
                            fact -> beliefs().of(fact).has(Obstacle.CONTRADICTED)
                                    || beliefs().of(fact).has(Obstacle.IN_MEMORY)
                                    || entries.contains(fact.fingerprint())
                                    || (fact.own()
                                            && fact.text().seq()
                                                    >= ledger().nights().lastOpenedAt()))
                    .all();
        }
        return known;
    }

    /** MEMORY.md and USER.md as they are on disk, which may be newer than the log. */
    public List<MemoryFiles.OnDisk> files() {
        if (files == null) {
            files = MemoryFiles.read(context).stream()
                    .filter(file -> file.target() != null)
                    .toList();
        }
        return files;
    }

    public Stream<Entry> entries() {
        return ledger().memory().files().stream().flatMap(file -> file.entries().stream());
    }

    public Proposal.State stateOf(Proposal proposal) {
        return proposal.state(ledger().facts()::withId, context.now());
    }

    /** Whether no group has heard of the fact, in a home that is shared. */
    public boolean confidential(Fact fact) {
        return Viewer.confidential(
                beliefs().held().people(), ledger().tellings().voicesOf(fact));
    }

    /** Memory and one fact, which is quick. */
    public Knowledge knowledgeOf(Fact fact) {
        return new Knowledge(
                ledger(), beliefs(), texts(), Visibility.ofEverything(ledger()), other -> other.id() == fact.id());
    }

    public Naming naming() {
        if (naming == null) {
            naming = new Naming(ledger(), texts(), context.settings());
        }
        return naming;
    }

    /** The texts of those facts that hold every word. */
    public Set<TextId> matching(String words, List<Fact> facts) {
        return cache.matching(words, facts.stream().map(Fact::text).toList(), texts(), context.settings());
    }

    public Texts texts() {
        return past.texts();
    }

    public Quoter quoter() {
        return new Quoter(texts());
    }

    /** The text, unless it is erased or unsafe to show. */
    public String screened(@Nullable TextId text) {
        return Explanation.screened(quoter(), text);
    }
}
