package dreamlog.projections.naming;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordSettings;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThirdPersonTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '#', textBlock = """
            I'm allergic to penicillin | Noor is allergic to penicillin
            i live in Leeds and work at a bakery | Noor lives in Leeds and works at a bakery
            I like tea and biscuits | Noor likes tea and biscuits
            I usually study on Fridays, but never drive | Noor usually studies on Fridays, but never drives
            I don’t eat pork | Noor doesn't eat pork
            I moved to Bath and I sold my Golf | Noor moved to Bath and Noor sold their Golf
            I can't swim | Noor can't swim
            I fly on Monday | Noor flies on Monday
            Mark and I are married | Mark and Noor are married
            Mark and I like tea | Mark and Noor like tea
            My son has type I diabetes | Noor's son has type I diabetes
            Never call me before nine | Never call Noor before nine
            Sign my mails with "I am away" | Sign Noor's mails with "I am away"
            Run sed -i on ~/my/notes and my-app | Run sed -i on ~/my/notes and my-app
            We fly to Lisbon on 3 May | Noor: We fly to Lisbon on 3 May
            Я живу в Казани | Noor: Я живу в Казани
            Олег живёт в Казани | Олег живёт в Казани
            我对青霉素过敏 | Noor对青霉素过敏
            """)
    void theSpeakerGetsTheirName(String typed, String expected) {
        assertThat(ThirdPerson.of(new Analyzer(WordSettings.DEFAULT), typed, "Noor"))
                .isEqualTo(expected);
    }
}
