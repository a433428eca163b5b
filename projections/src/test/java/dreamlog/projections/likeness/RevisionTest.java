package dreamlog.projections.likeness;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordSettings;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RevisionTest {
    private static final Analyzer ANALYZER = new Analyzer(WordSettings.DEFAULT);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
Drives a Golf                                | ""                                 | Sold the Golf                    | true
Rents a pottery studio on Alder Street       | ""                                 | I gave up the studio             | true
Eats fish                                    | ""                                 | I am vegan now                   | true
Lives in Bristol, UK                         | Lives in Leeds, UK                 | We moved to Leeds                | true
Lives in Bristol, UK                         | Lives in Leeds                     | We moved to Leeds                | false
Works at Siemens in Leeds as a nurse         | ""                                 | I left Siemens                   | false
Works at Siemens in Leeds                    | Works at Bosch                     | I joined Bosch                   | false
Drives a Golf and keeps two cats             | ""                                 | Sold the Golf                    | false
DB: postgres 15 at db.internal:5432          | DB: postgres 15 at db.internal:5433 | it moved from 5432 to 5433      | true
DB: postgres 15 at db.internal:5432          | DB: postgres at db.internal:5433   | it moved from 5432 to 5433       | false
Живёт в Казани, работает в пекарне           | Живёт в Москве, работает в пекарне | Мы переехали в Москву            | true
Живёт в Казани, работает в пекарне           | Живёт в Москве                     | Мы переехали в Москву            | false
""")
    void onlyWhatWasSpokenOfMayGo(String old, String now, String said, boolean unasked) {
        assertThat(new Revision(ANALYZER, old, now, said).losesNothingElse()).isEqualTo(unasked);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
Lives in Leeds. Drives a Golf. | Lives in Bristol. Drives a Polo. | Lives in Leeds. Drives a Polo.
Lives in Leeds. Drives a Golf. | Lives in Bristol.                | Lives in Leeds.
Lives in Leeds. Drives a Golf. | Lives in York. Drives a Golf.    | Lives in York. Drives a Golf.
Lives in Leeds. Drives a Golf. | Lives in Leeds. Drives a Polo.   | Lives in Leeds. Drives a Polo.
""")
    void twoNewTextsOfOneEntryBecomeOne(String earlier, String later, String both) {
        assertThat(Revision.merged("Lives in Bristol. Drives a Golf.", earlier, later))
                .isEqualTo(both);
    }
}
