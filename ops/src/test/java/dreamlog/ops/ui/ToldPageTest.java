package dreamlog.ops.ui;

import static dreamlog.ops.ui.Chromium.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import dreamlog.ops.reader.ScriptedModel;
import dreamlog.ops.sample.SampleBridge;
import dreamlog.ops.sample.SampleSessions;
import dreamlog.pipeline.home.Home;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** What the agent is told, and each act on a line, checked against the files on disk and {@code recall}. Noor is the owner. */
class ToldPageTest extends InBrowser {
    private static final String NOOR = "5501";
    private static final String[] GROUP = {
        "--platform=telegram", "--chat=" + SampleSessions.GROUP, "--user=" + NOOR, "--group"
    };
    private static final String BOILER = "The boiler was serviced by the people from the valley";

    private final Map<String, String> itemsByWords = new TreeMap<>();
    private ScriptedModel model;

    @BeforeEach
    void start() throws IOException {
        model = new ScriptedModel();
        model.script = ScriptedModel.giving(itemsByWords);
        SampleBridge.serve(home);
        home.configure("""
                "owner": "Noor", "people": [{"name": "Noor", "ids": ["5501"]}, {"name": "Ilya", "ids": ["5502"]}],
                "apply": {"mode": "ask"}, "recall": {"enabled": true}, "reader": {"mode": "on", %s}""".formatted(model.settings()));
    }

    @AfterEach
    void stopTheModel() {
        model.close();
    }

    private void says(String session, int day, String words, String keys) {
        itemsByWords.put(words, keys);
        home.sessions().row(session, "user", words, Cli.day(day));
    }

    /** Noor's allergy is private. The rest was said in the group, once each. */
    private void live() {
        String noor = home.sessions().member("Noor", NOOR);
        String ilya = home.sessions().member("Ilya", "5502");
        says(
                home.sessions().session("dm", "telegram", NOOR),
                1,
                "I am allergic to penicillin",
                "`text`: `Noor is allergic to penicillin`, `weight`: 3");
        says(noor, 1, "never push to main", "`text`: `Noor never wants a push to main`, `kind`: `rule`");
        says(noor, 1, "I live in Bristol", "`text`: `Noor lives in Bristol`");
        says(
                ilya,
                1,
                "I saw the dentist about my molar",
                "`text`: `Ilya saw the dentist about his molar`, `kind`: `event`, `weight`: 1, `cues`: `tooth toothache filling`");
        night(1);
    }

    private JsonNode recall(String message, String... where) {
        return cli.run(Stream.of(List.of("recall", "--json"), List.of(where), List.of("--", message))
                        .flatMap(List::stream)
                        .toArray(String[]::new))
                .json();
    }

    private String brief(String... where) {
        return recall("", where).path("brief").asText();
    }

    /** Line for line, and with the same count of tokens. */
    private void showsAsTheCommandDoes(String part, JsonNode told) {
        assertThat(told.path(part).asText()).isNotEmpty();
        browser.holds(
                "[...document.querySelectorAll('#" + part
                        + " .verbatim')].map(line => (line.closest('li') ? '- ' : '') + line.textContent).join('\\n')",
                told.path(part).asText());
        browser.shows("#" + part + " .gauge", told.path(part + "_tokens") + " of ");
    }

    private void actOn(String line, String action) {
        browser.clickBeside(line);
        browser.click("dialog", action);
    }

    @Test
    void eachChatHasItsBriefAndAMessageRecallsByItsWords() {
        live();
        open("told");
        showsAsTheCommandDoes("brief", recall(""));
        browser.shows("#brief", "penicillin", "Noor's rules:");

        browser.choose("#chat", "Group of");
        browser.focus("#message");
        browser.press("my toothache is back");

        JsonNode told = recall("my toothache is back", GROUP);
        showsAsTheCommandDoes("brief", told);
        showsAsTheCommandDoes("recalled", told);
        browser.shows("#recalled .by", "toothache");
        assertThat(browser.source()).doesNotContain("penicillin");
        assertThat(browser.evaluate("location.href").toString())
                .contains("chat=")
                .doesNotContain("toothache");

        browser.press(Keys.BACK_SPACE.toString().repeat(17), "build fails");
        browser.shows("#recalled", "nothing is added");
        assertThat(recall("my build fails", GROUP).path("recalled").asText()).isEmpty();
    }

    @Test
    void aLineOfTheBriefIsCorrectedRememberedAndForgottenWhereItStands() throws IOException {
        live();
        open("told");

        actOn("lives in Bristol", "Correct");
        browser.submit("Noor lives in York");
        browser.shows("#brief", "lives in York");
        assertThat(brief()).contains("York").doesNotContain("Bristol");

        actOn("push to main", "Remember");
        browser.shows("#toast", "is applied to");
        browser.lacks("#brief", "push to main");
        assertThat(everyEntry()).containsExactly("Noor never wants a push to main");
        assertThat(brief()).doesNotContain("push");

        actOn("penicillin", "Remember");
        browser.shows("#toast", "waits for an answer", "would show it to everybody");
        assertThat(everyEntry()).hasSize(1);

        actOn("penicillin", "Forget");
        browser.click("dialog", "Erase for good");
        browser.click("dialog", "Done");
        showsAsTheCommandDoes("brief", recall(""));
        assertThat(brief() + browser.source()).doesNotContain("penicillin");
        assertThat(ourFilesHolding("penicillin")).isEmpty();
    }

    private List<String> everyEntry() {
        return Stream.concat(onDisk().stream(), new SampleBridge(new Home(root)).entries("user").stream())
                .toList();
    }

    @Test
    void typedWordsGoIntoMemoryAndAnEntryMovesOutToTheBriefAndBack() {
        home.memory(List.of(BOILER));
        night(1);
        open("memory");

        browser.click("main", "Remember…");
        browser.submit("I am left-handed");
        browser.shows(".files", "Noor is left-handed");
        assertThat(everyEntry()).containsExactly(BOILER, "Noor is left-handed");

        browser.unfold("#memory-1");
        browser.click("#memory-1", "Move out");
        browser.click("dialog", "Move it");
        browser.shows("#toast", "has left MEMORY.md, and stays known to the brief");
        assertThat(onDisk()).isEmpty();
        assertThat(brief(GROUP)).contains(BOILER);

        browser.unfold("#settled-D-3");
        browser.shows("#D-3", "Move out of MEMORY.md", "Kept for the brief and recall");
        browser.click("#D-3", "Undo");
        browser.shows("#memory-1", BOILER, "There before Dreamlog");
        assertThat(onDisk()).containsExactly(BOILER);
        assertThat(brief(GROUP)).doesNotContain(BOILER);
    }

    @Test
    void aFactShowsItsWeightItsPastAndWhereItIsToldAndFactsAreFiltered() {
        live();
        says(
                home.sessions().member("Noor", NOOR),
                2,
                "I moved to Leeds",
                "`was`: `Noor lives in Bristol`, `text`: `Noor lives in Leeds`");
        fact(BOILER);
        night(2);
        home.write("list.txt", "- Prefers tea to coffee\n");
        cli.json("import", "--memories", "--yes", root.resolve("list.txt").toString());
        open("facts");

        Map.of("#person", "Ilya", "#kind", "Events").forEach((facet, choice) -> listsOnly(facet, choice, "dentist"));
        listsOnly("#kind", "Rules", "push to main");
        listsOnly("#source", "Fact store", BOILER);
        listsOnly("#source", "Imported", "tea");

        browser.click("#results", "penicillin");
        browser.shows(
                "aside",
                "Weight 3 of 3",
                "The terminal\nIn the brief",
                "Noor, in private · telegram\nIn the brief",
                "Ilya · telegram\nNot told");
        open("facts");
        browser.click("#results", "Leeds");
        browser.shows(
                "#past",
                "Noor lives in Bristol\nSaid 2 Nov 2026; no longer true since 3 Nov 2026",
                "Noor lives in Leeds\nSince 3 Nov 2026");
        browser.click("#past", "Bristol");
        browser.shows("#where", "The terminal\nOn recall");
        assertThat(recall("when did I live in Bristol?").path("recalled").asText())
                .contains("NO LONGER TRUE since 2026-11-03");
        assertThat(cli.run("why", "Leeds").out())
                .contains("It replaced “Noor lives in Bristol” on 2026-11-03", "weight 2");
        assertThat(cli.run("why", "Bristol").out()).contains("2026-11-03", "I live in Bristol");
    }

    @Test
    void aVitalFactThatLeftMemoryIsAskedAboutAndAYesPutsItInTheBrief() {
        says(
                home.sessions().member("Noor", NOOR),
                1,
                "I am allergic to penicillin",
                "`text`: `Noor is allergic to penicillin`, `weight`: 3");
        home.memory(List.of("Noor is allergic to penicillin"));
        night(1);
        home.memory(List.of(BOILER));
        cli.at(Cli.night(2)).run("gate", "night");
        open("questions");
        browser.shows(".change", "Should the agent still know this?", "Its entry has left memory");
        assertThat(brief()).doesNotContain("penicillin");

        browser.click(".change", "Yes");

        browser.shows("#toast", "the agent will still know it");
        assertThat(brief()).contains("penicillin");
    }

    private void listsOnly(String facet, String choice, String words) {
        browser.choose(facet, choice);
        eventually(() -> assertThat(browser.texts(".listed .said"))
                .singleElement()
                .asString()
                .contains(words));
        browser.choose(facet, "Any");
        browser.shows("#results", "penicillin");
    }

    @Test
    void aTidyShowsBeforeAndAfterWithTheWordsThatDiffer() {
        List<String> wordy = List.of(
                "Ilya is a person who keeps bees behind the garage",
                BOILER,
                "Ilya also plays chess at the library club");
        String terse = "Ilya: keeps bees behind garage; plays chess at library club";
        home.memory(wordy);
        night(1);
        model.script = request -> """
                {"known": [], "groups": [{"facts": ["%s", "%s"], "text": "%s"}]}""".formatted(
                        ScriptedModel.idOf(request, wordy.get(0)).orElse(""),
                        ScriptedModel.idOf(request, wordy.get(2)).orElse(""),
                        terse);
        int freed = cli.json("tidy").path("freed").asInt();
        open("memory");

        browser.shows("#D-1", "Tidy MEMORY.md", wordy.get(0), wordy.get(2), terse, "frees " + freed + " characters");
        assertThat(browser.texts("#D-1 .version.bad mark")).containsExactly("is a person who", "the", "also", "the");
        browser.shows("#memory-3", "Question D-1");
        browser.click("#D-1", "Accept");

        browser.shows("#memory-1", terse, "Tidied by Dreamlog");
        assertThat(onDisk()).containsExactly(terse, BOILER);
        assertThat(String.join("\n§\n", wordy).length()
                        - String.join("\n§\n", onDisk()).length())
                .isEqualTo(freed);
        browser.unfold("#memory-1");
        browser.click("#memory-1", "Undo D-1");
        browser.shows("#memory-3", wordy.get(2));
        assertThat(onDisk()).isEqualTo(wordy);
    }
}
