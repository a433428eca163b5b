package dreamlog.projections.telling;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Change;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.Finding.Trait;
import dreamlog.events.Texts;
import dreamlog.events.Voice;
import dreamlog.projections.audience.Visibility;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordFrequency;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.ChatText;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.Note;
import dreamlog.projections.rendering.ProposalLines;
import dreamlog.projections.search.Search;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.views.Knowledge;
import dreamlog.projections.views.Known;
import java.text.Normalizer;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the plugin may add to a turn, prepared so that it needs no JVM: the confirmed facts with the words that call them up,
 * the entries that we wrote lately, and for each chat what it may see and which private questions wait there.
 */
public record Recall(Ledger ledger, Texts texts, Settings settings, Instant now) {
    /** A chat that has run for longer has been given a new prompt since. */
    private static final Duration NEW_ENTRY = Duration.ofDays(30);

    private static final Duration NEW_QUESTION = Duration.ofDays(7);
    private static final int QUESTIONS = 2;
    private static final int LONGEST = 300;
    /** A word weighs as much as it is rarer than this, on the Zipf scale. */
    private static final double COMMONPLACE = 6;
    /** One word as rare as "yoga", or two everyday ones. */
    private static final double ENOUGH = 1.4;

    public ObjectNode json(Analyzer analyzer) {
        ObjectNode json = Json.object().put("enough", ENOUGH);
        ArrayNode facts = json.putArray("facts");
        ArrayNode entries = json.putArray("entries");
        ObjectNode cues = json.putObject("cues");
        ObjectNode chats = json.putObject("chats");
        Map<String, Visibility> viewers = new LinkedHashMap<>();
        Stream.concat(Stream.of(Voice.TERMINAL), ledger.accounts().voices().stream())
                .forEach(voice -> viewers.computeIfAbsent(
                        voice.group() ? voice.chat() : (voice.chat() + " " + voice.account()).strip(),
                        name -> Visibility.of(ledger, voice)));
        viewers.forEach((name, visibility) -> {
            ObjectNode chat = chats.putObject(name);
            chat.putArray("sees");
            chat.set("questions", Json.strings(settings.writesMemory() ? questionsFor(visibility) : List.of()));
        });
        if (!settings.on(Setting.RECALL_ENABLED)) {
            return json;
        }
        Beliefs beliefs = Beliefs.of(ledger, settings, now);
        Map<String, Beliefs> seen = new LinkedHashMap<>();
        viewers.forEach((name, visibility) -> seen.put(name, beliefs.seenBy(visibility)));
        Set<String> refused =
                ledger.proposals().changes().stream().flatMap(Recall::refusedIn).collect(Collectors.toSet());

        Set<String> names = names().flatMap(name -> analyzer.tokens(name).stream())
                .map(Search::keyOf)
                .collect(Collectors.toSet());
        Map<List<String>, Integer> audiences = new LinkedHashMap<>();
        Predicate<Fact> mayCount = fact -> beliefs.spokenOfTwice(fact)
                || beliefs.findings().stated(fact.text()).isPresent()
                || ledger.objections().heldAt(fact.fingerprint()).isPresent();
        for (Known known : new Knowledge(ledger, beliefs, texts, Visibility.ofEverything(ledger), mayCount).all()) {
            if (known.entry() != null && fresh(known.entry().entry())) {
                entries.add(known.entry().claim().text());
            } else if (known.entry() == null
                    && (known.days() >= 2 || known.held())
                    && !refused.contains(requireNonNull(known.fact()).fact().fingerprint())) {
                Fact fact = known.fact().fact();
                List<String> told = viewers.keySet().stream()
                        .filter(name -> requireNonNull(viewers.get(name)).sees(fact)
                                && confirmed(requireNonNull(seen.get(name)), fact))
                        .toList();
                if (!told.isEmpty()) {
                    cuesOf(known.text(), analyzer, names)
                            .forEach((cue, weight) -> cues.withArrayProperty(cue)
                                    .addArray()
                                    .add(facts.size())
                                    .add(weight));
                    facts.addArray()
                            .add(ChatText.of(known.text(), LONGEST))
                            .add(audiences.computeIfAbsent(told, first -> audiences.size()));
                }
            }
        }
        audiences.forEach((told, number) -> told.forEach(
                name -> chats.withObjectProperty(name).withArrayProperty("sees").add(number)));
        return json;
    }

    /** What a person took back or had removed must not come in by another door. To decline a write is not to deny the fact. */
    private static Stream<String> refusedIn(Proposal proposal) {
        Change change = proposal.terms();
        boolean refused = change.kind() == Change.Kind.ADD
                ? proposal.said() == Proposal.Status.UNDONE && !proposal.unasked()
                : proposal.written() && change.cause() != Change.Cause.ROOM && change.cause() != Change.Cause.SHARED;
        return Stream.ofNullable(refused ? change.fact() : null).map(FactRef::fingerprint);
    }

    /** Orders, links and commands reach a prompt only through memory, where they need a yes. */
    private boolean confirmed(Beliefs beliefs, Fact fact) {
        Assessment one = beliefs.of(fact);
        return (one.support().days() >= 2
                        || ledger.objections().heldAt(one.fact().fingerprint()).isPresent())
                && Stream.of(Obstacle.CONTRADICTED, Obstacle.EXPIRED, Obstacle.ONE_OFF_REQUEST, Obstacle.IN_MEMORY)
                        .noneMatch(one::has)
                && Stream.of(Trait.DIRECTIVE, Trait.LINK_OR_COMMAND)
                        .noneMatch(trait -> beliefs.findings().has(one.fact().text(), trait))
                && one.fact().text().seq() < ledger.nights().lastOpenedAt();
    }

    private boolean fresh(Entry entry) {
        return ledger.proposals().changes().stream()
                .map(Proposal::write)
                .anyMatch(write -> write != null
                        && write.after() != null
                        && write.after().digest().equals(entry.digest())
                        && write.at().plus(NEW_ENTRY).isAfter(now));
    }

    private Stream<String> names() {
        return Stream.concat(
                settings.get(Setting.PEOPLE).findValuesAsText("name").stream(),
                ledger.accounts().names().values().stream().flatMap(id -> texts.find(id).stream()));
    }

    /** The part of each word that its inflections share, as the plugin spells it. */
    private static Map<String, Double> cuesOf(String text, Analyzer analyzer, Set<String> names) {
        WordFrequency frequency = WordFrequency.of(analyzer.languageOf(text));
        Map<String, Double> cues = new TreeMap<>();
        for (Token word : analyzer.tokens(text)) {
            int shared =
                    Arrays.mismatch(word.folded().toCharArray(), word.stem().toCharArray());
            String spelled = Normalizer.normalize(word.range().of(text), Normalizer.Form.NFKC)
                    .toLowerCase(Locale.ROOT);
            String cue = word.isUnspaced() || shared < 3
                    ? spelled
                    : spelled.substring(0, Math.min(shared, spelled.length()));
            // "Enjoys" is rare only as a form, and it is the word that must be.
            double zipf = Stream.of(word.folded(), word.stem(), cue)
                    .mapToDouble(frequency::zipf)
                    .max()
                    .orElseThrow();
            if (word.isContent() && zipf < COMMONPLACE && !names.contains(Search.keyOf(word))) {
                cues.merge(cue, Math.round(10 * (COMMONPLACE - zipf)) / 10.0, Math::max);
            }
        }
        return cues;
    }

    /** Those that the owner alone may see, which a note to a group cannot ask. */
    private List<String> questionsFor(Visibility visibility) {
        if (visibility.viewer().places().get(0).group() || !visibility.people().shared()) {
            return List.of();
        }
        ProposalLines lines = ProposalLines.of(ledger, texts, visibility, settings, now);
        return Note.waiting(lines).stream()
                .filter(line -> line.proposal().change() != null
                        && !line.proposal().requestOnly()
                        && line.proposal().change().voices().stream().noneMatch(Voice::group)
                        && ledger.notes().sentAt(line.topic()).isEmpty()
                        && line.proposal().createdAt().plus(NEW_QUESTION).isAfter(now))
                .limit(QUESTIONS)
                .map(line -> line.text() + " "
                        + lines.words().say("hint.answer", line.proposal().number()))
                .toList();
    }
}
