SELECT lang, keys FROM compounds(getvariable('languages'));
