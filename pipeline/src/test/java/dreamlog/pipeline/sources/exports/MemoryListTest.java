package dreamlog.pipeline.sources.exports;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemoryListTest {
    private static List<String> entries(String text) {
        return MemoryList.of(text, () -> {}).stream()
                .map(MemoryList.Entry::text)
                .toList();
    }

    @Test
    void aProfileLosesItsTemplateAndKeepsItsLabels() {
        assertThat(entries("""
                # USER.md - About Your Human

                _Learn about them. Update this as you go._

                - **Name:** Noor
                - **Pronouns:** _(optional)_
                - **Family:**
                  - married to Ilya
                - **Timezone:** Europe/Lisbon

                ## Context

                Noor teaches pottery on weekday evenings and would like to open
                a studio of her own.

                ### Allergies
                - Penicillin

                ---

                The more you know, the better you can help.
                """))
                .containsExactly(
                        "Name: Noor",
                        "Family: married to Ilya",
                        "Timezone: Europe/Lisbon",
                        "Noor teaches pottery on weekday evenings and would like to open a studio of her own.",
                        "Allergies: Penicillin");
    }

    @Test
    void aPrintedListLosesTheChatAroundIt() {
        assertThat(
                        entries(
                                "Sure! This is what I remember about you.\r\n\r\n1. \u001b[1mYou are vegetarian.\u001b[0m\r\n2) You cycle to work,\r\n   even in winter.\r\n• Has a cat\r\n\r\nShall I change any of it?"))
                .containsExactly("You are vegetarian.", "You cycle to work, even in winter.", "Has a cat");
    }

    @Test
    void plainLinesAreOneEntryEachWithTheirDates() {
        List<MemoryList.Entry> entries =
                MemoryList.of("```\n[2025-06-01] - likes tea\n[unknown] - 喜欢猫\n§\nhas a dog\n```", () -> {});

        assertThat(entries)
                .containsExactly(
                        new MemoryList.Entry("likes tea", Instant.parse("2025-06-01T00:00:00Z")),
                        new MemoryList.Entry("喜欢猫", null),
                        new MemoryList.Entry("has a dog", null));
    }

    @Test
    void aLongParagraphIsCutIntoItsSentences() {
        assertThat(entries("Noor fires her own glazes in a small kiln. ".repeat(10)))
                .hasSize(10)
                .containsOnly("Noor fires her own glazes in a small kiln.");
    }
}
