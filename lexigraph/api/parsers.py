"""The routes that parse questions and run programs."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from lexigraph.api.dependencies import Served
from lexigraph.services.parsing.results import DomainInfo, Execution, ParserInfo, Programs, Reply

router = APIRouter(tags=["parsers"])


class ParseRequest(BaseModel):
    questions: list[str] = Field(examples=[["which rivers run through texas?"]])
    answers: bool = Field(False, description="Also run the programs that are understood.")


class AskRequest(BaseModel):
    question: str = Field(examples=["which birds have a beak and live in water?"])


class ExecuteRequest(BaseModel):
    program: str = Field(examples=["answer(count(river(loc_2(stateid('texas')))))"])


class ParserList(BaseModel):
    parsers: list[ParserInfo]


class DomainList(BaseModel):
    domains: list[DomainInfo]


@router.get("/parsers")
def list_parsers(lexigraph: Served) -> ParserList:
    """The trained parsers."""
    return ParserList(parsers=lexigraph.parsers.list())


@router.post("/parsers/{name}/parse")
def parse_questions(name: str, request: ParseRequest, lexigraph: Served) -> Programs:
    """The best program for each question, in the notation of the training file."""
    return lexigraph.parsers.parse(name, request.questions, answers=request.answers)


@router.post("/parsers/{name}/ask")
def ask_question(name: str, request: AskRequest, lexigraph: Served) -> Reply:
    """A question's program, Cypher and answer; they are null if it is not understood."""
    return lexigraph.parsers.ask(name, request.question)


@router.get("/domains")
def list_domains(lexigraph: Served) -> DomainList:
    """The domains, with their predicates."""
    return DomainList(domains=lexigraph.domains.list())


@router.post("/domains/{name}/execute")
def execute_program(name: str, request: ExecuteRequest, lexigraph: Served) -> Execution:
    """A program's Cypher and answer."""
    return lexigraph.domains.execute(name, request.program)
