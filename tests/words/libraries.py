"""What our libraries say of a bad request. The service passes it on, so each language must translate it."""

OF_MARSHMALLOW = (
    "Missing data for required field.",
    "Field may not be null.",
    "Unknown field.",
    "Invalid input type.",
    "Invalid type.",
    "Not a valid string.",
    "Not a valid utf-8 string.",
    "Not a valid integer.",
    "Not a valid number.",
    "Not a valid boolean.",
    "Not a valid list.",
    "Not a valid mapping type.",
    "Number too large.",
    "Special numeric values (nan or infinity) are not permitted.",
)
OF_THE_JSON_DECODER = (
    "Expecting value",
    "Expecting ',' delimiter",
    "Expecting ':' delimiter",
    "Expecting property name enclosed in double quotes",
    "Extra data",
    "Illegal trailing comma before end of array",
    "Illegal trailing comma before end of object",
    "Invalid control character",
    "Invalid \\escape",
    "Invalid \\uXXXX escape",
    "Unterminated string starting",
)
