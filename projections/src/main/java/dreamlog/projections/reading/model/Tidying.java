package dreamlog.projections.reading.model;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.Finding.Trait;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.forgetting.ForgottenTexts;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.likeness.RewriteCheck;
import dreamlog.projections.likeness.Subjecthood;
import dreamlog.projections.plan.Room;
import dreamlog.projections.proposals.Lineage;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.reading.rules.EntryClaim;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.text.Claims;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.text.Items;
import dreamlog.projections.traits.FactTraits;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Which entries of one file a model may be asked to shorten, and which of its rewrites are believed. */
public final class Tidying {
    /** Hermes's usual limits come to a quarter of this. Of a larger file, the longest entries go. */
    private static final int MOST_TOKENS = 3000;

    private static final int LONGEST_GROUP = 500;

    /** A rewrite that passed the check. It is {@code safe} if we wrote all that it replaces, and it drops only padding. */
    public record Draft(Change.Place place, String text, int freed, boolean safe) {}

    /** {@code dropped} counts the groups that did not pass, by reason. */
    public record Checked(List<Draft> drafts, Map<String, Integer> dropped) {}

    private final Ledger ledger;
    private final Texts texts;
    private final Beliefs beliefs;
    private final Lineage lineage;
    private final Analyzer analyzer;
    private final SenderNames senders;
    private final String target;
    private final Map<TextId, Entry> entries = new LinkedHashMap<>();

    public Tidying(Ledger ledger, Texts texts, Beliefs beliefs, Analyzer analyzer, MemoryFile file) {
        this.ledger = ledger;
        this.texts = texts;
        this.beliefs = beliefs;
        this.analyzer = analyzer;
        lineage = new Lineage(ledger.proposals());
        senders = new SenderNames(ledger, texts, beliefs.held().settings(), analyzer);
        target = requireNonNull(file.target());
        for (Entry entry : file.entries()) {
            if (entry.text() != null) {
                entries.put(entry.text(), entry);
            }
        }
    }

    /** Empty if no entry may be touched. */
    public Optional<ModelRequest> request(int tokensOfFacts) {
        List<Subject> items = new ArrayList<>();
        entries.forEach((id, entry) -> texts.find(id)
                .filter(text ->
                        Screen.hazardOf(text).isEmpty() && !beliefs.findings().has(id, Trait.QUEUED) && lasts(entry))
                .ifPresent(text -> EntryClaim.itemsIn(target, id, text).stream()
                        .filter(item -> !pinned(item) && !doubted(entry, item) && !spokenFor(entry, item))
                        .forEach(item -> items.add(new Subject(id, item.text(), null, item, target.equals("user"))))));
        Set<Subject> chosen = new HashSet<>();
        int room = Math.min(MOST_TOKENS, tokensOfFacts);
        for (Subject item : items.stream()
                .sorted(Comparator.comparingInt(one -> -one.text().length()))
                .toList()) {
            room -= item.tokens();
            if (room >= 0) {
                chosen.add(item);
            }
        }
        items.retainAll(chosen);
        return items.isEmpty()
                ? Optional.empty()
                : Optional.of(new ModelRequest(
                        List.of(),
                        items,
                        ModelRequest.Task.TIDY,
                        null,
                        senders,
                        texts,
                        beliefs.held().settings().zone()));
    }

    /** What is to go on its date, or rests on private words, must stay an entry of its own. */
    private boolean lasts(Entry entry) {
        return lineage.additionsIn(entry.digest()).stream()
                .noneMatch(added -> added.confidential()
                        || beliefs.findings()
                                .lastDay(requireNonNull(added.fact()).text())
                                .isPresent());
    }

    private boolean pinned(EntryClaim item) {
        String lower = (item.under() + " " + item.text()).toLowerCase(Locale.ROOT);
        return beliefs.held().settings().list(Setting.PINNED_MARKERS).stream()
                .anyMatch(marker -> !marker.isBlank() && lower.contains(marker.toLowerCase(Locale.ROOT)));
    }

    /** What is wrong is set right first. */
    private boolean doubted(Entry entry, EntryClaim item) {
        return beliefs.of(entry, item.span()).byClaim().stream()
                        .anyMatch(claim -> !claim.standingDenials(Instant.MIN).isEmpty())
                || beliefs.facts()
                        .anyMatch(fact -> beliefs.findings()
                                        .stated(fact.text())
                                        .filter(item.span()::overlaps)
                                        .isPresent()
                                && !beliefs.of(fact).denials().isEmpty());
    }

    /** Another change to it waits, or a person has turned down a rewrite of it. A rewrite may take the place of a copy's removal, or of a move. */
    private boolean spokenFor(Entry entry, EntryClaim item) {
        return ledger.proposals().changes().stream().anyMatch(proposal -> {
            Change change = proposal.terms();
            Proposal.State state =
                    proposal.state(id -> Optional.empty(), beliefs.held().now());
            boolean yields = state.status() == Proposal.Status.OPEN
                    && (change.cause() == Change.Cause.COPY || change.cause() == Change.Cause.ROOM);
            boolean refused = change.kind() == Change.Kind.REWRITE
                    && !proposal.unasked()
                    && (proposal.said() == Proposal.Status.DECLINED || proposal.said() == Proposal.Status.UNDONE);
            return (refused || proposal.unsettled() || (state.pending() && !yields))
                    && change.place() != null
                    && change.place().parts().stream()
                            .anyMatch(part -> part.digest().equals(entry.digest())
                                    && part.claim().start() < item.span().end()
                                    && item.span().start() < part.claim().end());
        });
    }

    /** Each group stands or falls alone. Those that free the most come first. */
    public Checked check(ModelRequest request, ModelAnswer answer, ForgottenTexts bars) {
        List<Draft> drafts = new ArrayList<>();
        Map<String, Integer> dropped = new TreeMap<>();
        Set<Subject> taken = new HashSet<>();
        for (ModelAnswer.Group group : answer.groups()) {
            List<Subject> items = request.subjects().stream()
                    .filter(item -> group.facts().stream()
                            .anyMatch(id -> request.subject(id).equals(Optional.of(item))))
                    .toList();
            String text = BatchRecorder.worded(
                    group.text(), items.stream().anyMatch(item -> item.text().contains("\n")));
            Optional<String> fault = items.isEmpty()
                            || items.size() != Set.copyOf(group.facts()).size()
                            || items.stream().anyMatch(taken::contains)
                    ? Optional.of("unknown_id")
                    : items.stream().anyMatch(item -> texts.find(item.id()).isEmpty())
                                    || bars.on(text, true).isPresent()
                            ? Optional.of("forgotten")
                            : faultOf(items, text);
            fault.ifPresentOrElse(reason -> dropped.merge(reason, 1, Integer::sum), () -> {
                taken.addAll(items);
                drafts.add(draftOf(items, text));
            });
        }
        drafts.sort(Comparator.comparingInt(draft -> -draft.freed()));
        return new Checked(drafts, dropped);
    }

    private Optional<String> faultOf(List<Subject> items, String text) {
        Subject first = items.get(0);
        boolean together = items.stream()
                        .allMatch(item ->
                                item.id().equals(first.id()) && item.under().equals(first.under()))
                || items.stream()
                        .allMatch(item -> item.under().isEmpty()
                                && Items.of(texts.find(item.id()).orElseThrow()).size() == 1);
        if (!together
                || Items.of(text).isEmpty()
                || (Items.of(text).size() > 1 && !first.text().contains("\n"))) {
            return Optional.of("malformed");
        }
        if (text.length()
                        > Math.max(
                                LONGEST_GROUP, items.size() == 1 ? first.text().length() : 0)
                || freed(items, text) <= 0) {
            return Optional.of("too_long");
        }
        if (!BatchRecorder.writable(text)) {
            return Optional.of("unsafe");
        }
        List<String> before = items.stream().map(Subject::text).toList();
        return RewriteCheck.of(
                        analyzer,
                        before,
                        text,
                        first.under() + "\n"
                                + (target.equals("user")
                                                && before.stream().noneMatch(entry -> entry.contains(ownersName()))
                                        ? ownersName()
                                        : ""))
                .map(fault -> fault.name().toLowerCase(Locale.ROOT));
    }

    /** The claim that gives it. Without one, a name that is dropped would be nowhere in the file. */
    private String ownersName() {
        return entries.keySet().stream()
                .flatMap(id -> texts.find(id).stream())
                .flatMap(entry -> Claims.of(entry).stream().map(claim -> claim.of(entry)))
                .filter(claim -> new FactTraits(claim).givesAName() && Subjecthood.namesTheUser(analyzer, claim))
                .findFirst()
                .orElse("");
    }

    private static int freed(List<Subject> items, String text) {
        return items.stream()
                        .mapToInt(item -> Excerpts.length(item.text()) + Room.SEPARATOR)
                        .sum()
                - Room.SEPARATOR
                - Excerpts.length(text);
    }

    /** Where one of the entries already reads so, that one stays. */
    private Draft draftOf(List<Subject> items, String text) {
        boolean oneEntry = items.stream().map(Subject::id).distinct().count() == 1;
        List<Change.Part> parts = items.stream()
                .sorted(Comparator.comparing(item -> !oneEntry && !item.text().equals(text)))
                .map(item -> new Change.Part(
                        requireNonNull(entries.get(item.id())).digest(),
                        requireNonNull(item.claim()).span()))
                .toList();
        return new Draft(
                Change.Place.of(parts),
                text,
                freed(items, text),
                parts.stream().allMatch(part -> lineage.ours(part.digest()))
                        && RewriteCheck.keepsEveryWord(
                                analyzer, items.stream().map(Subject::text).toList(), text));
    }
}
