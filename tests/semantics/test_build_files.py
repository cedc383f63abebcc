import pytest

from emr_lint.project.editorconfig import line_limit
from tests.fix.harness import document_of, extracted, marked

PATH = "app/src/A.java"


def pom(properties, rest=""):
    return f"<project><properties>{properties}</properties>{rest}</project>"


MULTI_RELEASE = pom("", "<execution><id>java17</id><release>17</release></execution>")


@pytest.mark.parametrize(
    ("files", "version"),
    [
        ({"pom.xml": pom("<maven.compiler.release>17</maven.compiler.release>")}, 17),
        ({"pom.xml": pom("<maven.compiler.source>1.8</maven.compiler.source>")}, 8),
        ({"pom.xml": pom("<java.version>21</java.version>")}, 21),
        ({"pom.xml": pom("<jdk>11</jdk>"), "app/pom.xml": pom("", "<release>${jdk}</release>")}, 11),
        ({"pom.xml": pom("", "<release>17</release>"), "app/pom.xml": pom("", "<source>8</source>")}, 8),
        ({"pom.xml": pom("", "<release>21</release><release>11</release>")}, 11),
        ({"pom.xml": pom("", "<!-- <release>21</release> --><source>src/gen</source>")}, None),
        ({"pom.xml": pom("<a>${b}</a><b>${a}</b>", "<release>${a}</release>")}, None),
        (
            {"pom.xml": pom("<java.version>21</java.version>", "<source>${maven.compiler.source}</source>")},
            21,
        ),
        ({"pom.xml": pom("<gen>target/gen</gen>", "<release>17</release><source>${gen}</source>")}, 17),
        ({"pom.xml": pom("", "<source>8</source>"), "app/pom.xml": MULTI_RELEASE}, 8),
        ({"pom.xml": pom("", "<source>21</source>"), "app/pom.xml": MULTI_RELEASE}, 17),
        ({"other/pom.xml": pom("", "<release>21</release>")}, None),
        ({"build.gradle": "sourceCompatibility = '1.8'"}, 8),
        ({"build.gradle": "java { sourceCompatibility JavaVersion.VERSION_1_8 }"}, 8),
        ({"build.gradle": "sourceCompatibility = JavaVersion.VERSION_17"}, 17),
        ({"build.gradle.kts": "java { toolchain { languageVersion = JavaLanguageVersion.of(21) } }"}, 21),
        ({"build.gradle.kts": "languageVersion = JavaLanguageVersion.of(21)\noptions.release.set(11)"}, 11),
        ({"build.gradle": "// sourceCompatibility = 21\noptions.release = 17"}, 17),
        ({"build.gradle": "/* sourceCompatibility = 21 */\ninclude '**/*.java'"}, None),
        # A toolchain says which compiler runs, and the level is then set where it cannot be read.
        ({"build.gradle": "languageVersion = JavaLanguageVersion.of(21)\noptions.release = oldest"}, None),
        ({"pom.xml": pom("<java.version>21</java.version>", "<release>${inherited}</release>")}, None),
        (
            {"pom.xml": pom("", "<release>17</release>"), "app/pom.xml": pom("", "<release>${x}</release>")},
            None,
        ),
        (
            {"gradle.properties": "oldest=11", "build.gradle": "sourceCompatibility = oldest"},
            11,
        ),
    ],
)
def test_the_language_level(files, version):
    assert document_of("class A {}", files, path=PATH).java_version == version


def test_the_setting_comes_before_build_files_and_syntax_after_them():
    files, text = {"pom.xml": pom("", "<release>21</release>")}, "record A(int a) {}"
    assert document_of(text, files, level=17).java_version == 17
    assert document_of(text, files).java_version == 21
    assert document_of(text).java_version == 16
    assert document_of("class A { List<A> all = List.of(); } // record A(int a)").java_version is None


@pytest.mark.parametrize(
    ("files", "limit"),
    [
        ({".editorconfig": "[*]\nmax_line_length = 90"}, 90),
        ({".editorconfig": "[*]\r\nmax_line_length=90\r\n[*.{kt,java}]\r\nmax_line_length=110\r\n"}, 110),
        ({".editorconfig": "[*]\nmax_line_length = 90\n[*.java]\nmax_line_length = off"}, None),
        ({".editorconfig": "[*.md]\nmax_line_length = 90\n[*.java]\n# max_line_length = 70"}, None),
        ({".editorconfig": "[app/**/*.java]\nmax_line_length = 90\n[lib/**]\nmax_line_length = 70"}, 90),
        (
            {".editorconfig": "[*]\nmax_line_length = 90", "app/.editorconfig": "[*]\nmax_line_length = 70"},
            70,
        ),
        ({".editorconfig": "[*]\nmax_line_length = 90", "app/.editorconfig": "[*]\nindent_size = 2"}, 90),
        ({".editorconfig": "[*]\nmax_line_length = 90", "app/.editorconfig": "root = true"}, None),
        ({".editorconfig": "[" + "{a,b}" * 40 + "]\nmax_line_length = 90"}, None),
    ],
)
def test_the_line_limit(files, limit):
    assert line_limit(document_of("class A {}", files).index.snapshot, PATH) == limit


def test_new_lines_keep_to_that_limit():
    text = """class A {
    void f(
            String first,
            String second) throws java.io.IOException,
            InterruptedException {
        //[
        new java.io.FileReader(first + second);
        Thread.sleep(1);
        //]
    }
}
"""
    narrow, wide = (
        extracted(marked(text, {".editorconfig": f"[*]\nmax_line_length = {limit}"})) for limit in (72, 140)
    )
    assert max(map(len, narrow.split("\n"))) <= 72 < max(map(len, wide.split("\n")))


@pytest.mark.parametrize(
    ("widths", "limit"),
    [([118, 115, 112, 105] * 3, 120), ([104] * 8 + [112, 125, 125], 100), ([78] * 20, 80), ([150] * 40, 160)],
)
def test_a_few_lines_that_were_left_long_show_no_wider_limit(widths, limit):
    comments = "".join("/" * width + "\n" for width in [*widths, *[40] * 300])
    assert document_of(comments + "class A {}").habits.line_limit == limit
