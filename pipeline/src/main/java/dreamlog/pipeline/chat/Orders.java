package dreamlog.pipeline.chat;

import static java.util.Objects.requireNonNull;

import dreamlog.events.BadUsage;
import dreamlog.pipeline.commands.Moving;
import dreamlog.pipeline.commands.Requests;
import dreamlog.pipeline.home.ConfigFile;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.ChatText;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.search.Search;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.views.Amendment;
import dreamlog.projections.views.Grounds;
import dreamlog.projections.views.Knowledge;
import dreamlog.projections.views.Known;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The words of {@code /dream} that change something.  Each acts at once, and gives the reply for when its effects are done. */
record Orders(View view, boolean byTool) {
    private static Supplier<List<String>> saying(List<String> reply) {
        return () -> reply;
    }

    Supplier<List<String>> reply(Word word, String rest) {
        boolean answers = word == Word.YES || word == Word.NO || word == Word.UNDO;
        if (answers) {
            return new Replies(view, byTool).reply(word, rest);
        }
        if (byTool && word != Word.FIX && word != Word.FORGET && word != Word.REMEMBER) {
            return saying(List.of(view.say("own_message", word.code() + " " + ChatText.of(rest, View.LINE))));
        }
        if (word == Word.TIDY) {
            return saying(List.of(view.say(view.rights.owner() ? "tidy.no_model" : "owner_memory")));
        }
        if (word == Word.TRUST || word == Word.UNTRUST) {
            return saying(List.of(trust(word == Word.TRUST)));
        }
        if (word == Word.REMEMBER) {
            return new RememberOrder(view, requests(), byTool).reply(rest);
        }
        // A text may hold a sign of its own, as in "fix PORT=80 = PORT=81".
        String[] sides = rest.split(rest.contains(" = ") ? " = " : "\\s*[=＝]\\s*", 2);
        String more = sides.length == 2 ? sides[1] : "";
        if (sides[0].isEmpty() || (word == Word.FIX && more.isEmpty())) {
            return saying(List.of(view.say(word == Word.FIX ? "usage.fix" : "usage.words", word.code())));
        }
        return switch (word) {
            case FIX -> fix(view.spelledOut(sides[0]), requests().inTheAskersName(more));
            case FORGET -> saying(new ForgetQuestions(view, requests()).about(view.spelledOut(rest)));
            case MOVE -> move(view.spelledOut(rest));
            default -> object(word, view.spelledOut(sides[0]), more);
        };
    }

    private Requests requests() {
        return new Requests(view.context, view.journal, view.actor());
    }

    /** Only words that name one thing exactly are carried out unasked. Anybody may ask the owner to change an entry. */
    private Supplier<List<String>> fix(String words, String text) {
        Knowledge knowledge = view.knowledge();
        List<Known> found = knowledge.meant(words);
        Analyzer analyzer = new Analyzer(view.context.settings().words());
        Map<Known, Amendment> amended = new LinkedHashMap<>();
        for (Known known : found.stream()
                .filter(one -> one.entry() != null || view.mayChange(one))
                .limit(View.CHOICES)
                .toList()) {
            Optional<Amendment> amendment = Amendment.of(analyzer, known.text(), words, text);
            if (amendment.isEmpty()) {
                return saying(List.of(view.say("usage.fix")));
            }
            if (Requests.changesNothing(known.text(), amendment.get().text())) {
                return saying(List.of(view.say("unchanged")));
            }
            amended.put(known, amendment.get());
        }
        List<Proposal> opened;
        try {
            opened = amended.entrySet().stream()
                    .map(one -> requests().fix(one.getKey(), one.getValue().text()))
                    .toList();
        } catch (BadUsage e) {
            return saying(List.of(view.say("unfit")));
        }
        return carryOutOrAsk(
                opened,
                found,
                amended.values().stream().allMatch(Amendment::sure)
                        && knowledge.matching(words).containsAll(found));
    }

    private Supplier<List<String>> carryOutOrAsk(List<Proposal> opened, List<Known> found, boolean sure) {
        return sure && !byTool && found.size() == 1 && opened.size() == 1
                ? new Replies(view, false).answer(opened.get(0).number(), Word.YES)
                : saying(view.ask(opened, found.size()));
    }

    private Supplier<List<String>> move(String words) {
        if (!view.rights.owner()) {
            return saying(List.of(view.say("owner_memory")));
        }
        Knowledge knowledge = view.knowledge();
        List<Known> found = knowledge.meant(words).stream()
                .filter(known -> known.entry() != null)
                .toList();
        if (found.isEmpty()) {
            return saying(List.of(view.say("move.none")));
        }
        List<Moving> moves = found.stream()
                .limit(View.CHOICES)
                .map(known -> new Moving(requireNonNull(known.entry()).place(), view.actor()))
                .toList();
        List<Proposal> doubts = moves.stream()
                .flatMap(move -> move.doubt(view.context, view.journal).stream())
                .distinct()
                .toList();
        if (!doubts.isEmpty()) {
            return saying(List.of(view.say("move.doubted", doubts.get(0).number())));
        }
        List<Proposal> opened = moves.stream()
                .map(move -> move.open(view.context, view.journal))
                .distinct()
                .toList();
        return carryOutOrAsk(
                opened,
                opened.size() == 1 ? found.subList(0, 1) : found,
                knowledge.matching(words).containsAll(found));
    }

    private Supplier<List<String>> object(Word word, String words, String quote) {
        Knowledge knowledge = view.knowledge();
        List<Known> found = knowledge.meant(words);
        if (found.size() != 1) {
            return saying(view.choices(found));
        }
        Known known = found.get(0);
        boolean sure = knowledge.matching(words).contains(known);
        return word == Word.MISREAD
                ? misread(known, quote, sure)
                : carryOutOrAsk(view.mayChange(known) ? List.of(requests().holds(known)) : List.of(), found, sure);
    }

    /** Without words of the message, the one against it is meant. */
    private Supplier<List<String>> misread(Known known, String quote, boolean sure) {
        Grounds grounds = view.grounds();
        List<Support.Heard> heard = known.heard().stream()
                .filter(one -> one.weight() != Support.Weight.MISREAD)
                .toList();
        List<Support.Heard> meant = !quote.isEmpty()
                ? new Search<>(new Analyzer(view.context.settings().words()), heard, grounds::quote).matching(quote)
                : known.denials().isEmpty() ? heard : known.denials();
        if (meant.size() != 1) {
            return saying(Stream.concat(
                            Stream.of(view.say("usage.misread")),
                            grounds.quoted(known).stream().map(grounds::quote))
                    .toList());
        }
        Support.Heard message = meant.get(0);
        return carryOutOrAsk(
                view.rights.maySetAside(message.message()) ? List.of(requests().misread(known, message)) : List.of(),
                List.of(known),
                sure);
    }

    private String trust(boolean counts) {
        if (!view.asker.group() || !view.rights.owner()) {
            return view.say(view.asker.group() ? "owner_only" : "group_only");
        }
        Set<String> chats = new LinkedHashSet<>(view.context.settings().list(Setting.TRUSTED_CHAT_IDS));
        if (counts ? chats.add(view.asker.chatId()) : chats.remove(view.asker.chatId())) {
            Optional<String> variable =
                    Setting.TRUSTED_CHAT_IDS.variableIn(view.context.config().environment());
            if (variable.isPresent()) {
                return view.say("trust.variable", variable.get(), view.asker.chatId());
            }
            ConfigFile.set(view.context, Map.of(Setting.TRUSTED_CHAT_IDS, Json.strings(chats)));
        }
        return view.say(
                !counts
                        ? "untrusted"
                        : view.context.settings().text(Setting.READER_MODE).equals("off") ? "trusted" : "trusted.read");
    }
}
