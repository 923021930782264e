import pytest

from engine.core.errors import InputError
from engine.documents import read_bytes, read_file, read_sources
from tests.support.files import told, zipped

MAIN = r"\documentclass{article}\begin{document}\input{parts/one} Costs rose.\bibliography{refs}\end{document}"
BIB = "@article{kim2019, title={Rates of things}, author={Kim, J. and Lo, B. and Ng, C.}, year=2019}"
PROJECT = {"main.tex": MAIN, "parts/one.tex": r"\citet{kim2019} found it. % \input{secret}", "refs.bib": BIB}
READ = [("Kim et al. [@kim2019] found it.", "kim2019"), ("Costs rose.",)]


def read(tex):
    return read_bytes("a.tex", tex.encode())


def test_a_manuscript():
    document = read(r"""\documentclass{article}
\newcommand{\drug}{metformin\xspace}\newcommand{\key}[1]{\textbf{#1}}
\title{Sleep and \emph{memory}\thanks{Funded.}}\author{Ada M\"uller\\ A University \and Bo van Dijk}
\begin{document}\maketitle
\ccsdesc[500]{Health}\begin{keywords}Sleep\end{keywords}
\section{Results}
\key{Taking} \drug cut it by 50\% in 4~m$^2$~\citep[see][p.~2]{kim2019,lo:2020}. % \cite{old}
Costs rose\footnote{See \cite{ng}.} by \SI{5}{\milli\gram} in $[1, 2]$ (Table~\ref{t}),
\begin{table}\caption{Deaths.}\label{t}\begin{tabular}{lcc}\toprule
 & \multicolumn{2}{c}{Year} \\ \cmidrule(lr){2-3} \multirow{2}{*}{Drug} & 1 & $2 \pm 1$ \\[2pt] & 3 & 4 \\
\end{tabular}\end{table}
as planned.
\begin{verbatim} \cite{code} \end{verbatim}
\begin{thebibliography}{9}\bibitem[Kim(2019)]{kim2019} J.~Kim. \newblock Rates. 2019.\end{thebibliography}
\end{document} Stray words.""")
    assert (document.title, document.authors) == ("Sleep and memory", ("Müller", "van Dijk"))
    assert told(document) == [
        ("Taking metformin cut it by 50% in 4 m² [see @kim2019; @lo:2020, p. 2].", "kim2019", "lo:2020"),
        ("Costs rose[^1] by 5 mg in `[1, 2]` (Table 1), as planned.", "ng"),
    ]
    assert told(document, "caption", "table") == [
        ("Deaths.",),
        ("| Year | Year",),
        ("Drug | 1 | 2 ± 1",),
        ("Drug | 3 | 4",),
    ]
    assert document.references[0].keys == ("kim2019",) and not document.warnings


def test_a_project_reads_the_same_from_a_folder_and_a_zip(tmp_path):
    (tmp_path / "parts").mkdir()
    for name, text in PROJECT.items():
        (tmp_path / name).write_text(text)
    archive = zipped({f"paper/{name}": text for name, text in {**PROJECT, "plot.pdf": "", "plot.png": ""}.items()})
    for document in (read_file(tmp_path / "main.tex"), read_bytes("paper.zip", archive)):
        assert told(document) == READ and document.bibliography[0].title == "Rates of things"
    assert [source.id for source in read_sources([tmp_path])] == ["main", "refs"]


@pytest.mark.parametrize("name", ["../secret", "{outside}", "link", "sub/../../secret.tex", ".hidden"])
def test_an_include_reaches_nothing_outside_the_project(tmp_path, name):
    (folder := tmp_path / "project").mkdir()
    for secret in (tmp_path / "secret.tex", folder / ".hidden.tex"):
        secret.write_text("Private words.")
    (folder / "link.tex").symlink_to(tmp_path / "secret.tex")
    (folder / "main.tex").write_text(f"Rates fell. \\input{{{name.format(outside=tmp_path / 'secret.tex')}}}")
    document = read_file(folder / "main.tex")
    assert document.text == "Rates fell." and "not in the upload" in document.warnings[0]


def test_what_would_never_end_is_stopped():
    assert read_bytes("a.zip", zipped({"a.tex": r"Rates fell. \input{a}"})).text == "Rates fell."
    with pytest.raises(InputError, match="grow without end"):
        read(r"\def\a{\a\a\a\a\a\a\a\a\a\a}\a")
    doubling = {f"{n}.tex": f"\\input{{{n + 1}}}\\input{{{n + 1}}}" for n in range(15)}
    with pytest.raises(InputError, match="limit of 500 files"):
        read_bytes("a.zip", zipped({**doubling, "main.tex": r"\documentclass{a}\input{0}"}))


@pytest.mark.parametrize(("tex", "cause"), [("It fell by 5% in May.", "bare %"), (r"It \emph{fell.", "never closed")])
def test_a_slip_that_loses_text_is_named(tex, cause):
    assert cause in read(tex).warnings[0]


def test_a_bare_percent_is_named_in_a_project_too():
    project = PROJECT | {"parts/one.tex": "It fell by 5% in May \\input{secret}.\nRates held."}
    document = read_bytes("a.zip", zipped(project))
    assert ["bare %" in warning for warning in document.warnings] == [True]
    assert "May" not in document.text and "Rates held" in document.text


def test_a_command_in_a_citations_option_stays_out_of_the_text():
    assert read(r"Rates fell \citep[\emph{cf.}][p.~3]{kim2019}.").text == "Rates fell [cf. @kim2019, p. 3]."
