def read_pdf(path, sources):
    raise NotImplementedError
